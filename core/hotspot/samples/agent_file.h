#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "core/base/result.h"
#include "core/hotspot/samples/agent_format.h"
#include "core/model/ids.h"

// Decodes the file that agent_format.h describes. All views point into its bytes.
namespace jitlens::agent {

struct FileMethod {
  std::string_view holder;
  std::string_view name;
  std::string_view descriptor;
  std::uint32_t bytecode_size = 0;
  std::uint64_t class_address = 0;
};

/// Machine code, as far as the file has it.
struct FileBytes {
  std::uint64_t address = 0;
  std::string_view bytes;
};

struct FileLabel {
  std::string_view name;
  FileBytes code;
};

/// A frame of the instructions that end at an offset.
struct Scope {
  static constexpr std::uint32_t kOutermost = ~0U;
  std::uint32_t offset = 0;
  std::uint32_t caller = kOutermost;  ///< An earlier one of the same code.
  std::uint32_t method = 0;
  Bci bci = kNoBci;
};

struct FileCode {
  std::vector<Scope> scopes;
  FileBytes code;
  std::uint32_t method = 0;  ///< 0 if the file does not tell this and the next three.
  std::uint8_t level = 0;
  bool is_osr = false;
  std::uint32_t size = 0;

  /// The innermost one of the instruction that holds the byte at `offset`. Null if the JVM told none.
  const Scope* scope_at(std::uint64_t offset) const;
};

struct FileThread {
  Role role = Role::Other;
  std::string_view name;
};

struct FileFrame {
  FrameType type = FrameType::Label;
  std::uint32_t number = 0;  ///< Of a method or label that the file has, or 0.
  std::uint32_t compile_id = 0;
  std::uint64_t position = 0;
};

/// A Sample, Allocation, Pause or Wait.
struct FileEvent {
  Record kind = Record::Sample;
  std::uint64_t thread = 0;
  Time time = 0;
  Time length = 0;
  std::uint64_t flags = 0;
  std::uint64_t bytes = 0;  ///< That an allocation stands for.
  std::string_view object_class;
  std::span<const FileFrame> stack;  ///< Outermost first.
};

struct FileVm {
  std::string_view release;
  std::string_view version;
  std::string_view properties;
};

/// All but the events.
struct SampleFile {
  std::uint64_t process = 0;
  Time start = 0;     ///< Since 1970.
  Time interval = 0;  ///< 0 if the JVM did not get as far as being sampled.
  std::vector<FileMethod> methods{1};
  std::vector<FileLabel> labels{1};
  HashMap<std::uint32_t, FileCode> code;
  HashMap<std::uint64_t, FileThread> threads;
  std::optional<FileVm> attached_vm;
  std::uint64_t lost = 0;
  bool has_end = false;
  bool is_damaged = false;
  std::string_view records;

  /// Fails only for a newer version.
  static Result<SampleFile> parse(std::string_view bytes);
};

/// Goes through the events in the file's order.
class EventCursor {
 public:
  explicit EventCursor(const SampleFile& file) : file_(file), rest_(file.records) {}

  /// Null at the end, or at damage: each stack builds on the one before. Valid until the next call.
  const FileEvent* next();
  bool met_damage() const { return met_damage_; }

 private:
  bool decode(std::string_view body);

  const SampleFile& file_;
  std::string_view rest_;
  std::vector<FileFrame> stack_;
  FileEvent event_;
  bool met_damage_ = false;
};

}  // namespace jitlens::agent
