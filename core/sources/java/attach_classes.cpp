#include "core/sources/java/attach_classes.h"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <climits>
#include <set>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/model/jvm.h"
#include "core/model/jvm_names.h"
#include "core/model/jvm_tables.h"
#include "core/sources/java/containers.h"
#include "core/sources/java/method_code.h"
#include "core/sources/java/source_files.h"

namespace jitlens::sources {
namespace {

struct LoggedClass {
  std::string_view name;
  std::vector<FunctionId> methods;
  std::shared_ptr<const ClassFile> file;
  const std::filesystem::path* container = nullptr;
  std::string mismatch;  // What was wrong with the first file that did not fit.
};

std::vector<LoggedClass> logged_classes(const Recording& recording) {
  std::vector<LoggedClass> classes;
  HashMap<std::string_view, std::size_t> by_name;
  for (const FunctionId id : recording.functions.ids()) {
    const std::string_view name = jvm::holder_of(recording.functions[id].name);
    const auto [entry, is_new] = by_name.try_emplace(name, classes.size());
    if (is_new) classes.push_back({.name = name});
    classes[entry->second].methods.push_back(id);
  }
  return classes;
}

struct Overloads {
  const ClassMethod* match = nullptr;
  int matches = 0;
  const ClassMethod* other_size = nullptr;
};

// The file's methods, so that many methods of one name are no slower to find than few.
class MethodsByName {
 public:
  explicit MethodsByName(const ClassFile& file) {
    sorted_.reserve(file.methods().size());
    for (const ClassMethod& method : file.methods()) sorted_.push_back(&method);
    std::ranges::sort(sorted_, {}, [](const ClassMethod* one) { return key(one, true); });
  }

  /// An empty descriptor stands for any.
  std::span<const ClassMethod* const> find(const ClassMethod& wanted) const {
    const bool is_exact = !wanted.descriptor.empty();
    return std::ranges::equal_range(sorted_, key(&wanted, is_exact), {},
                                    [&](const ClassMethod* one) { return key(one, is_exact); });
  }

 private:
  // Lengths are quicker to compare, and mostly differ.
  static std::tuple<std::size_t, std::string_view, std::string_view> key(const ClassMethod* one, bool is_exact) {
    return {one->name.size(), one->name, is_exact ? one->descriptor : ""};
  }

  std::vector<const ClassMethod*> sorted_;
};

Overloads overloads_of(const MethodsByName& methods, const Function& function) {
  Overloads found;
  for (const ClassMethod* const method : methods.find({jvm::method_of(function.name), function.signature})) {
    if (function.bytecode_size != 0 && function.bytecode_size != method->code.size()) {
      found.other_size = method;
    } else {
      found.match = method;
      ++found.matches;
    }
  }
  return found;
}

// Touches only the rows of this class's methods, so classes can be bound at the same time.
void bind_if_it_fits(Recording& recording, LoggedClass& logged, std::shared_ptr<const ClassFile> file) {
  const MethodsByName methods(*file);
  std::vector<Overloads> all;
  for (const FunctionId id : logged.methods) {
    const Function& function = recording.functions[id];
    const Overloads& found = all.emplace_back(overloads_of(methods, function));
    // Without a size it may be a handle adapter, or a method that the class only inherits.
    if (found.matches > 0 || function.bytecode_size == 0) continue;
    // The VM adds a stub that only throws where a class inherits an abstract interface method.
    if (found.other_size == nullptr && (function.bytecode_size == 10 || function.bytecode_size == 11)) continue;
    if (logged.mismatch.empty()) {
      logged.mismatch = fmt::format(
          "{} does not match the log, so it is not used: `{}` had {} when it ran, and {} there.", file->origin(),
          function.name, counted(function.bytecode_size, "byte"),
          found.other_size != nullptr ? fmt::format("has {}", found.other_size->code.size()) : "is missing");
    }
    return;
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    JvmMethod& method = recording.jvm->methods[logged.methods[index]];
    method.class_status = ClassStatus::Found;
    if (all[index].matches != 1) continue;
    method.class_file = file;
    method.index_in_class = static_cast<std::uint16_t>(all[index].match - file->methods().data());
    Function& function = recording.functions[logged.methods[index]];
    function.signature = all[index].match->descriptor;
    function.bytecode_size = static_cast<std::uint32_t>(all[index].match->code.size());
  }
  logged.file = std::move(file);
}

void search(Recording& recording, std::span<LoggedClass> classes, std::span<const std::filesystem::path> containers,
            int release, const auto& is_wanted, const Progress& progress) {
  std::vector<LoggedClass*> missing;
  std::vector<std::string> names;
  for (LoggedClass& logged : classes) {
    if (logged.file || jvm::is_generated_class(logged.name) || !is_wanted(logged.name)) continue;
    missing.push_back(&logged);
    names.push_back(path_of_class(logged.name) + ".class");
  }
  for (const std::filesystem::path& container : containers) {
    const auto bind = [&](std::size_t index, std::string bytes, std::string origin) {
      LoggedClass& logged = *missing[index];
      const auto file = ClassFile::parse(std::move(bytes), std::move(origin));
      if (!file && logged.mismatch.empty()) logged.mismatch = file.error().message;
      if (file && names[index] == fmt::format("{}.class", (*file)->name())) bind_if_it_fits(recording, logged, *file);
      logged.container = &container;
    };
    find_files(container, names, progress, bind, release);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < missing.size(); ++index) {
      if (missing[index]->file) continue;
      missing[kept] = missing[index];
      std::swap(names[kept++], names[index]);
    }
    missing.resize(kept);
    names.resize(kept);
  }
}

// Where no input tells, the newest copy in a multi-release jar is tried, and then the plain one.
std::set<int, std::greater<>> releases_of(const Recording& recording) {
  std::set<int, std::greater<>> releases;
  for (const JvmRun& run : recording.jvm->runs) {
    if (run.release != 0) releases.insert(run.release);
  }
  return releases.empty() ? std::set<int, std::greater<>>{INT_MAX, 0} : releases;
}

// When the program is one of the JDK's own tools, such as javac, its package is the user's code.
std::string main_package(const Recording& recording) {
  for (const JvmRun& run : recording.jvm->runs) {
    const std::string_view main_class = after_last(run.command.substr(0, run.command.find(' ')), '/');
    if (jvm::is_jdk_class(main_class) && !main_class.ends_with(".jar") && !contains(main_class, "launcher"))
      return std::string(jvm::package_of(main_class)) + ".";
  }
  return {};
}

void give_scripts(Recording& recording, std::span<const LoggedClass> classes, const SearchPath& search_path) {
  SourceFiles files(recording, search_path);
  const std::string own_package = main_package(recording);
  HashSet<std::string_view> dependencies;
  // Graphs and listings name their lines. Only calls and traps need a class file to find theirs.
  const bool names_lines =
      (recording.graphs || recording.listings) && recording.calls.empty() && recording.deopts.empty();
  // Classes with a file go first, so that a missing inner class does not take their source away.
  for (const bool has_file : {true, false}) {
    for (const LoggedClass& logged : classes) {
      if ((logged.file != nullptr) != has_file) continue;
      const bool is_generated = jvm::is_generated_class(logged.name);
      Owner owner = recording.functions[logged.methods.front()].owner;
      if (!own_package.empty() && logged.name.starts_with(own_package)) owner = Owner::User;
      if (has_file && owner == Owner::User && is_dependency(*logged.container)) dependencies.insert(logged.name);
      if (dependencies.contains(logged.name.substr(0, logged.name.find("$$Lambda")))) owner = Owner::Dependency;
      for (const FunctionId id : logged.methods) {
        recording.functions[id].owner = owner;
        if (has_file) continue;
        recording.jvm->methods[id].class_status = is_generated              ? ClassStatus::Generated
                                                  : logged.mismatch.empty() ? ClassStatus::NotFound
                                                                            : ClassStatus::Mismatch;
      }
      if (is_generated) continue;
      const ScriptId script =
          has_file ? files.for_class(logged.file, *logged.container, owner)
          : names_lines && logged.mismatch.empty()
              ? files.for_class_name(logged.name, owner)
              : files.for_missing_class(logged.name, owner, code_of(recording, logged.methods.front()).error().message);
      for (const FunctionId id : logged.methods) recording.functions[id].location.logged.script = script;
      if (!has_file && !logged.mismatch.empty() && owner != Owner::Runtime)
        recording.problems.add("class_mismatch", logged.mismatch);
    }
  }
}

void give_lines(Recording& recording) {
  IdVector<FunctionId, std::vector<LineNumber>> lines;
  lines.resize(recording.functions.size());
  tbb::parallel_for(std::size_t{0}, lines.size(), [&](std::size_t index) {
    const FunctionId id(index);
    lines[id] = lines_of(recording, id);
    recording.functions[id].location.logged.line = line_of(lines[id], 0);
  });
  const auto position = [&](FunctionId function, Bci bci) {
    if (!function || bci == kNoBci) return Position();
    return Position{.script = recording.functions[function].location.logged.script,
                    .line = line_of(lines[function], bci)};
  };
  const auto place = [&](Frame& frame) { frame.location.logged = position(frame.function, frame.bci); };
  tbb::parallel_for(std::size_t{0}, recording.calls.size(), [&](std::size_t index) {
    Call& call = recording.calls[CallId(index)];
    call.position = position(jvm::caller_of(recording, CallId(index)), call.bci);
  });
  for (Site& site : recording.sites) site.location.logged = position(site.function, site.bci);
  for (Deopt& trap : recording.deopts) {
    place(trap.frame);
    std::ranges::for_each(trap.inlined_at, place);
  }
  for (Elimination& elimination : recording.jvm->eliminations) std::ranges::for_each(elimination.frames, place);
}

// Text can give a line to the wrong compilation. The caller's bytecode then has no call at that index.
void check_printed_calls(Recording& recording) {
  for (const CallId id : recording.calls.ids()) {
    Call& call = recording.calls[id];
    if (recording.jvm->runs[recording.compilations[call.compilation].run].source != JvmSource::Text) continue;
    const FunctionId caller = jvm::caller_of(recording, id);
    if (!caller || !recording.jvm->methods[caller].class_file) continue;
    const MethodCode code = *code_of(recording, caller);
    const std::optional<MemberReference> target = code.file->call_at(*code.method, call.bci);
    if (target && (target->holder.empty() || target->holder.starts_with("java/lang/invoke/") ||
                   target->name == jvm::method_of(recording.functions[call.callee].name)))
      continue;
    call.position = {};
    recording.jvm->compilations[call.compilation].note_doubt(
        "A call does not match its caller's bytecode, so it belongs elsewhere.");
  }
}

}  // namespace

void attach_classes(Recording& recording, const ReadOptions& options, const Progress& progress) {
  if (recording.functions.empty()) return;
  const SearchPath search_path = search_path_for(recording, options);
  for (const std::filesystem::path& path : search_path.absent) {
    recording.problems.add("missing_path",
                           fmt::format("{} is on the class or source path, but nothing is there.", path.string()));
  }
  std::vector<LoggedClass> classes = logged_classes(recording);
  search(recording, classes, search_path.jdk_classes, 0, jvm::is_jdk_class, progress);
  const bool may_have_jdk = search_path.jdk_classes.empty() && !options.class_path.empty();
  const auto may_be_on_class_path = [&](std::string_view name) {
    return may_have_jdk || !(name.starts_with("java.") || name.starts_with("jdk.") || name.starts_with("sun."));
  };
  for (const int release : releases_of(recording))
    search(recording, classes, search_path.classes, release, may_be_on_class_path, progress);
  give_scripts(recording, classes, search_path);
  give_lines(recording);
  check_printed_calls(recording);
}

}  // namespace jitlens::sources
