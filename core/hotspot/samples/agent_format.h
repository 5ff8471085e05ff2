#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// The file of samples that the agent in platform/linux/agent writes. This header is all that it and the reader agree
// on.
//
// After kMagic and the version come records: a Record, the size of the body, and the body. A number takes seven bits of
// each byte, the lowest first, and the eighth says that more follow. A text is its size and its bytes. Times are in
// microseconds from the start. Records are only ever appended, so any beginning of a file can be read. A reader passes
// over records of unknown kinds and over the rest of a longer body, so only a change of meaning needs a new version.
namespace jitlens::agent {

inline constexpr std::string_view kMagic = "\x89jitlens samples\n";
inline constexpr std::uint64_t kVersion = 1;
/// The file is called like the log of its JVM, with this in place of ".log".
inline constexpr const char* kFileEnding = ".samples";

/// The frames on a thread's stack that a sample holds, not counting those that are inlined.
inline constexpr std::size_t kMostFrames = 1024;

enum class Record : std::uint8_t {
  /// Process id, the start in microseconds since 1970, and the usual time between two samples of a running thread.
  Start = 1,
  /// Number, Role, name. A later record of the same number renames it.
  Thread,
  /// Class, name and descriptor as the JVM holds them, bytes of bytecode, and the address of the class. Methods are
  /// numbered from 1, and come before their first use.
  Method,
  /// Code that is no Java: name, address, and the bytes of a stub. Numbered like methods. C++ names are mangled.
  Label,
  /// Where compiled code stems from: compile id, and rows up to the end of the body. A row is the growth of the offset,
  /// a depth from 0, a method, and its bytecode index plus 1. Its caller is the last row of the depth before. The last
  /// row with an offset is the innermost frame of the instructions that end there. It can come after its samples.
  Scopes,
  /// Compile id, address, and the machine code as it was installed. Only for code in which a thread was interrupted.
  Code,
  /// Thread, time, the processor time that it stands for, SampleFlags, and a stack.
  Sample,
  /// Thread, time, the object's size, the mean bytes between the JVM's samples, how many of those this one stands for,
  /// the descriptor of the class, and a stack.
  Allocation,
  /// Time and length of a pause of the collector.
  Pause,
  /// Time and length of a stretch in which all threads of the program waited.
  Wait,
  /// How many samples were dropped, because they came faster than they could be written.
  Lost,
  /// The JVM, or the time that was to be sampled, ended in order.
  End,
  /// Compile id, method, level, whether it is OSR code, and its size. It comes with the code's first sample.
  Compilation,
  /// Only from a JVM that was attached to, which has no log: its release, its version, and lines of "name=value" with
  /// the
  /// properties that lead to its classes.
  Vm,
};

// A stack is how many outer frames it shares with the stack before it in the file, how many others it has, and those,
// outermost first. Each is three numbers: the method or label times 4 plus a FrameType, and then as listed here.
enum class FrameType : std::uint8_t {
  Label,        ///< 0, and the offset in its code.
  Interpreted,  ///< 0, and the bytecode index plus 1.
  Compiled,     ///< The compile id, and the offset in that code: a return address, but for the innermost frame.
};
inline constexpr std::uint64_t kFrameTypes = 4;

/// What a thread is for. Only the program's have stacks.
enum class Role : std::uint8_t { Program, Collector, Compiler, Recorder, Other };

enum SampleFlags : std::uint8_t {
  kLacksOuterFrames = 1,
  kInAgent = 2,  ///< The thread was working for the recording.
};

}  // namespace jitlens::agent
