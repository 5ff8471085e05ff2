#include "core/hotspot/jfr/events.h"

#include <algorithm>
#include <bit>

#include "core/base/text.h"

namespace jitlens::hotspot::jfr {
namespace {

// Microseconds. A time range can tell allocations apart no more finely than this.
constexpr Time kAllocationSpan = 100'000;
constexpr std::uint64_t kMostBytesOfAnEvent = std::uint64_t{1} << 44U;

// Microseconds from "20 ms". async-profiler gives nanoseconds without a unit. 0 for anything else, as "everyChunk".
Time parse_period(std::string_view text) {
  const std::optional<std::uint32_t> number = take_integer<std::uint32_t>(text);
  const std::string_view unit = trim(text);
  if (!number) return 0;
  if (unit.empty() || unit == "ns") return *number / 1000;
  return Time{*number} * (unit == "us" ? 1 : unit == "ms" ? 1000 : unit == "s" ? 1'000'000 : 0);
}

float as_share(Value value) {
  const auto share = std::bit_cast<float>(static_cast<std::uint32_t>(value.bits));
  return share > 0 && share <= 1 ? share : 0;
}

// An agent that asks the JVM for its compiled code, as async-profiler does, has the same effect as the flag.
bool asks_for_exact_positions(std::string_view options) {
  const std::size_t last = options.rfind("DebugNonSafepoints");
  if (last != std::string_view::npos && last > 0) return options[last - 1] == '+';
  return contains(options, "libasyncProfiler");
}

}  // namespace

template <typename Handle, typename... Names>
void Events::on(std::string_view event, Handle handle, Names... fields) {
  const Type* const type = metadata_.named(event);
  if (type == nullptr) return;
  handlers_[type->id] = [handle, selection = Selection<sizeof...(Names)>(type, {fields...})](Cursor& body) mutable {
    const auto& values = selection.read(body);
    if (!body.failed()) std::apply(handle, values);
  };
}

Events::Events(const Metadata& metadata, Constants& constants, const ChunkPlace& place, DecodedChunk& chunk)
    : metadata_(metadata),
      constants_(constants),
      place_(place),
      chunk_(chunk),
      buffers_(kAllocationSpan * place.ticks_per_microsecond) {
  if (metadata.named("profiler.Log") != nullptr) chunk.sampler = Sampler::AsyncProfiler;
  chunk.drops_stub_samples = chunk.sampler == Sampler::Jdk && metadata.named("jdk.CPUTimeSample") == nullptr;
  handle_samples();
  handle_memory();
  handle_compilers();
  handle_description();
}

void Events::handle_samples() {
  const auto sample = [this](Value time, Value thread, Value stack, Value state) {
    return SampleEvent{place_.moment_of(time.bits), constants_.thread(thread), constants_.stack(stack),
                       constants_.text(state) == "STATE_SLEEPING"};
  };
  const auto execution = [this, sample](auto... values) { chunk_.samples.push_back(sample(values...)); };
  on("jdk.ExecutionSample", execution, "startTime", "sampledThread", "stackTrace", "state");

  // One event can stand for many samples, but only of a thread that sleeps.
  const auto wall = [this, sample](auto... values) { wall_samples_.push_back(sample(values...)); };
  on("profiler.WallClockSample", wall, "startTime", "sampledThread", "stackTrace", "state");

  const auto cpu_time = [this, sample](Value time, Value thread, Value stack, Value period) {
    cpu_time_samples_.push_back(sample(time, thread, stack, Value()));
    cpu_nanoseconds_ += period.bits;
  };
  on("jdk.CPUTimeSample", cpu_time, "startTime", "eventThread", "stackTrace", "samplingPeriod");
  const auto lost = [this](Value count) { cpu_samples_lost_ += static_cast<std::uint32_t>(count.bits); };
  on("jdk.CPUTimeSamplesLost", lost, "lostSamples");

  const auto load = [this](Value time, Value thread, Value user, Value system) {
    chunk_.loads.push_back({place_.moment_of(time.bits), constants_.thread(thread), as_share(user) + as_share(system)});
  };
  on("jdk.ThreadCPULoad", load, "startTime", "eventThread", "user", "system");
}

void Events::handle_memory() {
  const auto weighted = [this](Value time, Value thread, Value stack, Value type, Value bytes) {
    if (bytes.bits > kMostBytesOfAnEvent) return;
    chunk_.allocations.push_back({place_.moment_of(time.bits), constants_.thread(thread), constants_.stack(stack),
                                  constants_.type(type), bytes.bits});
  };
  on("jdk.ObjectAllocationSample", weighted, "startTime", "eventThread", "stackTrace", "objectClass", "weight");

  // The object that needs a new buffer stands for all that will fill it.
  const auto buffer = [this](const Value& time, const Value& thread, const Value& stack, const Value& type,
                             const Value& bytes) {
    if (bytes.bits > kMostBytesOfAnEvent) return;
    thread_field_ = thread.field;
    stack_field_ = stack.field;
    class_field_ = type.field;
    buffers_.add({{thread.bits, stack.bits, type.bits}, time.bits, bytes.bits});
  };
  on("jdk.ObjectAllocationInNewTLAB", buffer, "startTime", "eventThread", "stackTrace", "objectClass", "tlabSize");
  on("jdk.ObjectAllocationOutsideTLAB", buffer, "startTime", "eventThread", "stackTrace", "objectClass",
     "allocationSize");

  const auto pause = [this](Value time, Value length, Value name) {
    chunk_.pauses.push_back(
        {place_.moment_of(time.bits), std::max<Time>(place_.span_of(length.as_long()), 0), constants_.text(name)});
  };
  on("jdk.GCPhasePause", pause, "startTime", "duration", "name");
}

void Events::handle_compilers() {
  const auto compilation = [this](Value time, Value length, Value id, Value method, Value level, Value compiler,
                                  Value succeeded, Value is_osr, Value size) {
    chunk_.compilations.push_back({.moment = place_.moment_of(time.bits),
                                   .length = std::max<Time>(place_.span_of(length.as_long()), 0),
                                   .id = static_cast<std::uint32_t>(id.bits),
                                   .method = constants_.method(method),
                                   .level = static_cast<std::uint8_t>(level.bits),
                                   .is_graal = constants_.text(compiler) == "jvmci",
                                   .succeeded = succeeded.as_bool() || succeeded.field == nullptr,
                                   .is_osr = is_osr.as_bool(),
                                   .code_size = static_cast<std::uint32_t>(size.bits)});
  };
  // The JDK spells it "succeded".
  on("jdk.Compilation", compilation, "startTime", "duration", "compileId", "method", "compileLevel", "compiler",
     "succeded", "isOsr", "codeSize");

  const auto call = [this](Value time, Value id, Value caller, Value callee, Value bci, Value inlined, Value message) {
    chunk_.tells_inlining = true;
    chunk_.compiler_events.push_back({place_.moment_of(time.bits), static_cast<std::uint32_t>(id.bits),
                                      constants_.method(caller), constants_.spelled_method(callee), bytecode_index(bci),
                                      inlined.as_bool(), constants_.text(message)});
  };
  on("jdk.CompilerInlining", call, "startTime", "compileId", "caller", "callee", "bci", "succeeded", "message");

  const auto failure = [this](Value time, Value id, Value message) {
    chunk_.compiler_events.push_back({.moment = place_.moment_of(time.bits),
                                      .id = static_cast<std::uint32_t>(id.bits),
                                      .message = constants_.text(message)});
  };
  on("jdk.CompilationFailure", failure, "startTime", "compileId", "failureMessage");

  const auto trap = [this](Value time, Value id, Value method, Value bci, Value line, Value stack, Value reason,
                           Value action) {
    chunk_.tells_traps = true;
    chunk_.traps.push_back({place_.moment_of(time.bits), static_cast<std::uint32_t>(id.bits), constants_.method(method),
                            bytecode_index(bci), line_number(line), constants_.stack(stack), constants_.text(reason),
                            constants_.text(action)});
  };
  on("jdk.Deoptimization", trap, "startTime", "compileId", "method", "bci", "lineNumber", "stackTrace", "reason",
     "action");

  const auto full = [this](Value time) { chunk_.code_cache_full.push_back(place_.moment_of(time.bits)); };
  on("jdk.CodeCacheFull", full, "startTime");
}

void Events::add_setting(std::string_view event, std::string_view name, Value value) {
  if (!is_one_of(name, {"enabled", "period", "interval", "threshold"})) return;
  const std::string_view text = constants_.text(value);
  const bool turns_on = name == "enabled" && text == "true";
  const Time period = parse_period(text);
  if (event == "jdk.ExecutionSample") {
    samples_execution_ = samples_execution_ || turns_on;
    if (period > 0 && name != "threshold") chunk_.sample_period = period;
  }
  if (event == "jdk.ThreadCPULoad" && name == "period") chunk_.load_period = period;
  if (event == "jdk.Compilation" && name == "threshold" && period > 0) chunk_.omits_quick_compilations = true;
  if (event == "jdk.CompilerInlining" && turns_on) chunk_.tells_inlining = true;
  if (event == "jdk.Deoptimization" && turns_on) chunk_.tells_traps = true;
}

void Events::handle_description() {
  const auto setting = [this](Value id, Value name, Value value) {
    if (const Type* const event = metadata_.with_id(id.bits)) add_setting(event->name, constants_.text(name), value);
  };
  on("jdk.ActiveSetting", setting, "id", "name", "value");

  // The options can hold secrets, so all that is kept of them is one bit.
  const auto jvm = [this](Value process, Value start_ms, Value version, Value arguments, Value flags) {
    if (chunk_.jvm.start != 0) return;
    chunk_.jvm.process = process.bits;
    chunk_.jvm.start = static_cast<std::int64_t>(std::clamp<std::uint64_t>(start_ms.bits, 1, 1ULL << 48U) * 1000);
    chunk_.jvm.version = constants_.text(version);
    chunk_.jvm.has_exact_positions =
        chunk_.jvm.has_exact_positions.value_or(false) ||
        asks_for_exact_positions(constants_.read_text(flags) + " " + constants_.read_text(arguments));
  };
  on("jdk.JVMInformation", jvm, "pid", "jvmStartTime", "jvmVersion", "jvmArguments", "jvmFlags");
  const auto flag = [this](Value name, Value is_on) {
    if (is_on.as_bool() && constants_.text(name) == "DebugNonSafepoints") chunk_.jvm.has_exact_positions = true;
  };
  on("jdk.BooleanFlag", flag, "name", "value");

  const auto processors = [this](Value count) {
    const auto number = static_cast<std::uint32_t>(count.bits);
    if (number > 0 && (chunk_.jvm.processors == 0 || number < chunk_.jvm.processors)) chunk_.jvm.processors = number;
  };
  on("jdk.CPUInformation", processors, "hwThreads");
  on("jdk.ContainerConfiguration", processors, "effectiveCpuCount");
  const auto data_loss = [this](Value /*amount*/) { chunk_.lost_events = true; };
  on("jdk.DataLoss", data_loss, "amount");
}

void Events::finish() {
  if (chunk_.samples.empty() && !samples_execution_ && !cpu_time_samples_.empty()) {
    chunk_.sampler = Sampler::JdkCpuTime;
    chunk_.sample_period = static_cast<Time>(cpu_nanoseconds_ / cpu_time_samples_.size() / 1000);
    chunk_.dropped_samples = cpu_samples_lost_;
    chunk_.samples = std::move(cpu_time_samples_);
  } else if (chunk_.samples.empty() && !wall_samples_.empty()) {
    chunk_.sample_period = 0;
    chunk_.samples = std::move(wall_samples_);
  }
  chunk_.has_weighted_allocations = !chunk_.allocations.empty();
  if (chunk_.has_weighted_allocations) return;
  for (const auto& [place, ticks, bytes] : buffers_.finish()) {
    chunk_.allocations.push_back({place_.moment_of(ticks), constants_.thread({thread_field_, place.thread}),
                                  constants_.stack({stack_field_, place.stack}),
                                  constants_.type({class_field_, place.type}), bytes});
  }
}

}  // namespace jitlens::hotspot::jfr
