#include "core/hotspot/samples/agent_file.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/base/text.h"

namespace jitlens::agent {
namespace {

/// Over 140 years since 1970, and far from overflowing in a sum.
constexpr std::uint64_t kLatestTime = std::uint64_t{1} << 52U;
constexpr std::uint64_t kLargest32 = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint64_t kLargestBytecode = 65535;
constexpr std::uint64_t kLargestObject = std::uint64_t{1} << 36U;
constexpr std::uint64_t kDeepestInlining = 1024;

/// What is missing or too large reads as 0 and makes it fail for good, so callers check once, afterwards.
class Fields {
 public:
  explicit Fields(std::string_view bytes) : rest_(bytes) {}

  bool failed() const { return failed_; }
  std::string_view rest() const { return rest_; }

  std::uint64_t number(std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80U) return value <= most ? value : give_up();
    }
    return give_up();
  }
  std::uint32_t small(std::uint64_t most = kLargest32) { return static_cast<std::uint32_t>(number(most)); }
  Time time() { return static_cast<Time>(number(kLatestTime)); }

  std::string_view text(std::uint64_t most = kLargestBytecode) {
    std::uint64_t size = number(most);
    if (size > rest_.size()) size = give_up();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::uint64_t give_up() {
    failed_ = true;
    rest_ = {};
    return 0;
  }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

/// None at the end, also if that is in the middle of a record.
std::optional<std::pair<Record, std::string_view>> take_record(std::string_view& records) {
  Fields fields(records);
  const auto kind = static_cast<Record>(fields.number(0xFF));
  const std::string_view body = fields.text(kLargest32);
  if (fields.failed()) return std::nullopt;
  records = fields.rest();
  return std::pair(kind, body);
}

std::vector<Scope> decode_scopes(Fields& fields, std::size_t methods) {
  std::vector<Scope> scopes;
  std::vector<std::uint32_t> path;
  for (std::uint32_t offset = 0; !fields.rest().empty();) {
    offset += fields.small(kLargest32 - offset);
    path.resize(fields.number(std::min<std::uint64_t>(path.size(), kDeepestInlining)));
    scopes.push_back({.offset = offset,
                      .caller = path.empty() ? Scope::kOutermost : path.back(),
                      .method = fields.small(methods - 1),
                      .bci = static_cast<Bci>(fields.number(kLargestBytecode)) - 1});
    path.push_back(static_cast<std::uint32_t>(scopes.size() - 1));
  }
  return fields.failed() ? std::vector<Scope>() : scopes;
}

void decode_table_row(SampleFile& file, Record kind, Fields& fields) {
  constexpr std::uint64_t kLongestInterval = 1'000'000;
  if (kind == Record::Start) {
    file.process = fields.number();
    file.start = fields.time();
    file.interval = fields.small(kLongestInterval);
  } else if (kind == Record::Thread) {
    FileThread& thread = file.threads[fields.number()];
    thread = {static_cast<Role>(fields.number(static_cast<std::uint64_t>(Role::Other))), fields.text(kLargest32)};
  } else if (kind == Record::Method) {
    file.methods.push_back(
        {fields.text(), fields.text(), fields.text(), fields.small(kLargestBytecode), fields.number()});
  } else if (kind == Record::Label) {
    file.labels.push_back({fields.text(), {fields.number(), fields.text(kLargest32)}});
  } else if (kind == Record::Scopes) {
    FileCode& code = file.code[fields.small()];
    code.scopes = decode_scopes(fields, file.methods.size());
  } else if (kind == Record::Code) {
    FileCode& code = file.code[fields.small()];
    code.code = {fields.number(), fields.text(kLargest32)};
  } else if (kind == Record::Compilation) {
    constexpr std::uint64_t kHighestLevel = 4;
    FileCode& code = file.code[fields.small()];
    code.method = fields.small(file.methods.size() - 1);
    code.level = static_cast<std::uint8_t>(fields.number(kHighestLevel));
    code.is_osr = fields.number() != 0;
    code.size = fields.small();
  } else if (kind == Record::Vm) {
    file.attached_vm = {fields.text(), fields.text(), fields.text(kLargest32)};
  } else if (kind == Record::Lost) {
    file.lost += fields.small();
  } else if (kind == Record::End) {
    file.has_end = true;
  }
}

void decode_stack(Fields& fields, const SampleFile& file, std::vector<FileFrame>& stack) {
  stack.resize(fields.number(stack.size()));
  for (std::uint64_t left = fields.number(kMostFrames - stack.size()); left > 0; --left) {
    const std::uint32_t typed = fields.small();
    const FileFrame frame{.type = static_cast<FrameType>(typed % kFrameTypes),
                          .number = static_cast<std::uint32_t>(typed / kFrameTypes),
                          .compile_id = fields.small(),
                          .position = fields.number()};
    const std::size_t known = frame.type == FrameType::Label ? file.labels.size() : file.methods.size();
    const bool has_bad_index = frame.type == FrameType::Interpreted && frame.position > kLargestBytecode;
    if (frame.type > FrameType::Compiled || frame.number >= known || has_bad_index) fields.give_up();
    if (fields.failed()) return;
    stack.push_back(frame);
  }
}

// The JVM picks bytes at random distances, so the larger an object, the likelier it is to be picked.
std::uint64_t bytes_behind_sample(Fields& fields) {
  constexpr std::uint64_t kMostMerged = 1U << 20U;
  const auto size = static_cast<double>(fields.number(kLargestObject));
  const auto distance = static_cast<double>(fields.small());
  const auto merged = static_cast<double>(fields.number(kMostMerged));
  if (size == 0 || distance == 0) return fields.give_up();
  return static_cast<std::uint64_t>(merged * size / -std::expm1(-size / distance));
}

}  // namespace

const Scope* FileCode::scope_at(std::uint64_t offset) const {
  const auto first = std::ranges::upper_bound(scopes, offset, {}, &Scope::offset);
  if (first == scopes.end()) return nullptr;
  return &*std::prev(std::ranges::upper_bound(first, scopes.end(), first->offset, {}, &Scope::offset));
}

Result<SampleFile> SampleFile::parse(std::string_view bytes) {
  take_prefix(bytes, kMagic);
  Fields head(bytes);
  if (head.number() > kVersion) return fail("was written by a newer jitlens. Open it with that one.");
  SampleFile file{.records = head.rest()};
  std::string_view rest = file.records;
  while (const auto record = take_record(rest)) {
    Fields fields(record->second);
    decode_table_row(file, record->first, fields);
    file.is_damaged = file.is_damaged || fields.failed();
  }
  return file;
}

const FileEvent* EventCursor::next() {
  while (const auto record = met_damage_ ? std::nullopt : take_record(rest_)) {
    if (record->first < Record::Sample || record->first > Record::Wait) continue;
    event_ = {.kind = record->first};
    if (decode(record->second)) return &event_;
    met_damage_ = true;
  }
  return nullptr;
}

bool EventCursor::decode(std::string_view body) {
  Fields fields(body);
  const bool has_stack = event_.kind == Record::Sample || event_.kind == Record::Allocation;
  if (has_stack) event_.thread = fields.number();
  event_.time = fields.time();
  if (event_.kind == Record::Allocation) {
    event_.bytes = bytes_behind_sample(fields);
    event_.object_class = fields.text();
  } else {
    event_.length = fields.time();
  }
  if (event_.kind == Record::Sample) event_.flags = fields.number();
  if (has_stack) {
    decode_stack(fields, file_, stack_);
    event_.stack = stack_;
  }
  return !fields.failed() && (!has_stack || file_.threads.contains(event_.thread));
}

}  // namespace jitlens::agent
