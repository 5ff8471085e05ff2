#include "core/record/record.h"

#include <climits>
#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "app/display.h"
#include "core/base/wording.h"
#include "core/display/writers/json.h"
#include "core/io/terminal.h"
#include "core/record/attach.h"
#include "core/record/launch.h"
#include "core/record/shell_words.h"
#include "core/record/watch.h"

namespace jitlens::app {
namespace {

struct RecordArguments {
  record::Request request;
  std::string program;
  std::string folder;
  std::string format;
  ReadOptions read_options;
  std::optional<int> process_id;
  bool no_open = false;
};

/// In a process of its own, so that this one can exit as the program did.
Result<> open_recording(const std::filesystem::path& folder, const ReadOptions& options) {
  if (!has_display()) return fail("There is no display for the window.");
  if (std::error_code error; !exists(window_program(), error)) return fail("The window is not installed.");
  std::vector<std::string> command{window_program(), folder};
  for (const PathMapping& mapping : options.path_map)
    command.push_back(fmt::format("--path-map={}={}", mapping.from, mapping.to));
  for (const std::filesystem::path& path : options.class_path) command.push_back("--classpath=" + path.string());
  for (const std::filesystem::path& path : options.source_path) command.push_back("--sourcepath=" + path.string());
  return record::start_detached({command});
}

/// What the user must know beside the notes on the logs.
void add_notes(record::Recorded& recorded, const record::Request& request) {
  if (request.command.empty()) return;
  const std::string& program = request.command.front();
  record::Notes& notes = recorded.notes;
  if (recorded.disk_is_full) {
    notes.emplace_back("The disk is full, so the logs are cut short. Make room, or name another folder with -o.");
  } else if (recorded.logs == 0) {
    const std::string_view advice =
        recorded.has_unrecorded ? ""
        : record::program_of(request) == record::Program::Chromium
            ? " A Chromium in a snap or a container logs only if its command has --no-sandbox."
            : " It must start Node, Deno or Java, linked dynamically with this system's C library.";
    notes.push_back(fmt::format("No runtime wrote a log while {} ran, so nothing was recorded.{}", program, advice));
  }
  if (recorded.is_outlived) {
    notes.push_back(fmt::format(
        "{} has left a process running. It goes on writing the logs that it has begun, and what it starts from now on "
        "runs unrecorded.",
        program));
  }
}

void report_recording(const RecordArguments& arguments, const record::Recorded& recorded, const Result<>& window) {
  if (arguments.format == "json") return;
  for (const std::string& note : recorded.notes) report(note);
  // A script that named the folder and wants no window has nothing to learn.
  const bool is_script = arguments.no_open && !arguments.folder.empty() && !io::is_terminal(stderr);
  if (recorded.runs_on && !is_script) report("The window of time has closed. The program runs on, unrecorded.");
  if (recorded.logs == 0 || is_script) return;
  const std::string folder = record::join_words({recorded.folder.string()});
  const std::string logs = counted(recorded.logs, "log");
  if (arguments.no_open) {
    report(fmt::format("Recorded {}. See: jitlens {}", logs, folder));
  } else if (window) {
    report(fmt::format("Recorded {} in {}", logs, folder));
  } else {
    report(fmt::format("Recorded {}. {} See: jitlens summary {}", logs, window.error().message, folder));
  }
}

void finish_recording(const RecordArguments& arguments, record::Recorded& recorded) {
  add_notes(recorded, arguments.request);
  if (recorded.logs > 0) {
    const Result<> kept = record::keep_program_files(recorded.folder, arguments.read_options);
    if (!kept) recorded.notes.push_back(kept.error().message);
  }
  Result<> window;
  if (recorded.logs > 0 && !arguments.no_open) window = open_recording(recorded.folder, arguments.read_options);
  report_recording(arguments, recorded, window);
}

/// The terminal is the program's too, so this takes whole lines, and ever more seldom.
auto progress_on_terminal() {
  return [next = 2.0](std::chrono::duration<double> elapsed, std::uint64_t bytes) mutable {
    if (elapsed.count() < next || !io::is_terminal(stderr)) return;
    report(record::progress_text(elapsed, bytes));
    next *= 2;
  };
}

Result<record::Recorded> record_or_attach(RecordArguments& arguments, const std::vector<std::string>& rest) {
  const record::Listener listener{progress_on_terminal(),
                                  [&](record::Recorded& recorded) { finish_recording(arguments, recorded); }};
  if (arguments.process_id) {
    if (!arguments.program.empty()) return fail("--attach takes no command, since the process is running already.");
    if (arguments.request.length == record::kForever && io::is_terminal(stderr)) report("Sampling until Ctrl+C.");
    return record::attach(*arguments.process_id, arguments.request, arguments.folder, listener);
  }
  if (arguments.program.empty()) return fail("COMMAND is required: jitlens record -- node app.js, or --attach PID");
  if (rest.empty() || rest.front() != "--")
    return fail("Put -- after the options and before the command: jitlens record -- node app.js");
  arguments.request.command = rest;
  arguments.request.command.front() = arguments.program;
  return record::record(arguments.request, arguments.folder, listener);
}

Result<int> run_record(RecordArguments arguments, const std::vector<std::string>& rest) {
  const Result<record::Recorded> recorded = record_or_attach(arguments, rest);
  if (!recorded) return fail(recorded.error());
  if (arguments.format == "json") {
    std::cerr << present::to_json(
                     present::Object{{"folder", present::or_null(recorded->folder.native())},
                                     {"logs", recorded->logs},
                                     {"notes", present::List(recorded->notes.begin(), recorded->notes.end())}})
              << '\n';
  }
  const int status = record::end_as(recorded->ending);
  // A check of half a log must not pass for a check of the run.
  return status == kExitDone && recorded->disk_is_full ? kExitUnusable : status;
}

void add_window_options(CLI::App& parser, RecordArguments& arguments) {
  const auto seconds = [](bool may_be_zero) {
    return CLI::Validator(
        [may_be_zero](const std::string& text) {
          double value = 0;
          const bool fits = CLI::detail::lexical_cast(text, value) && (value > 0 || (may_be_zero && value == 0));
          return fits ? "" : "takes a number of seconds, not " + text;
        },
        "");
  };
  parser.add_option("--after", arguments.request.after, "Begin to sample only then")
      ->type_name("SECONDS")
      ->check(seconds(true));
  parser.add_option("--for", arguments.request.length, "Sample for so long; the program then runs on, unrecorded")
      ->type_name("SECONDS")
      ->check(seconds(false));
  parser.add_option("--attach", arguments.process_id, "Sample a Node or a JVM of yours that is running already")
      ->type_name("PID")
      ->check(CLI::Range(1, INT_MAX).description(""))
      ->excludes("--asm", "--graphs", "--steady", "--full");
}

}  // namespace

Command record_command(CLI::App& program) {
  const auto arguments = std::make_shared<RecordArguments>();
  CLI::App* parser = program.add_subcommand("record", "Run a program with its JIT logs on, and open them");
  parser
      ->add_option("COMMAND", arguments->program,
                   "After --: node, deno, java, chromium or a launcher, with its arguments")
      ->type_name("");
  // The program's arguments are left unparsed, since CLI11 would take [a,b] for a list.
  parser->prefix_command();
  parser->add_option("-o,--output", arguments->folder, "A new folder for the logs; the default is a dated one")
      ->type_name("DIR");
  parser->add_flag("--no-open", arguments->no_open, "Do not open the window afterwards");
  parser
      ->add_option("--asm", arguments->request.machine_code,
                   "Keep the machine code of FUNCTION: total, Cart::total, parse*")
      ->type_name("FUNCTION")
      ->allow_extra_args(false);
  parser
      ->add_option("--graphs", arguments->request.graphs,
                   "Keep the TurboFan graphs of FUNCTION, or its C2 graphs on a debug JDK")
      ->type_name("FUNCTION")
      ->allow_extra_args(false);
  parser
      ->add_option("--graph-level", arguments->request.graph_level, "How many of C2's phases to keep, from 1 to 6 (2)")
      ->type_name("N")
      ->check(CLI::Range(1, 6).description(""));
  parser->add_flag("--steady", arguments->request.is_steady,
                   "Make a JVM wait for each compilation (-Xbatch), so that two runs compile alike");
  parser->add_flag("--full", arguments->request.is_full, "Keep all of V8's repeated records, whatever that costs");
  parser
      ->add_option("--max-size", arguments->request.max_bytes,
                   "Past SIZE, the logs get only samples, and past twice that nothing (1GB)")
      ->type_name("SIZE")
      ->transform(CLI::AsSizeValue(true).description(""));
  add_window_options(*parser, *arguments);
  add_format(*parser, arguments->format);
  add_read_options(*parser, arguments->read_options);
  return {parser, [arguments, parser] { return run_record(*arguments, parser->remaining()); }};
}

}  // namespace jitlens::app
