#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/hotspot/samples/agent_file.h"
#include "core/hotspot/samples/sample_builder.h"

namespace jitlens::hotspot {

/// "ObjectMonitor::enter" from "_ZN13ObjectMonitor5enterEP10JavaThread", and "I2C/C2I adapters" from a stub's name that
/// goes on with addresses.
std::string readable_label(std::string_view name);

/// Gives the frames in the agent's file the Recording's methods and compilations.
class AgentFrames {
 public:
  AgentFrames(Recording& recording, RunId run, const agent::SampleFile& file)
      : recording_(recording), run_(run), file_(file), methods_(file.methods.size()), labels_(file.labels.size()) {}

  /// Innermost first, with those that are inlined. Valid until the next call.
  std::span<const SampledFrame> of(const agent::FileEvent& event);
  /// None for the number 0.
  FunctionId function_of(std::uint32_t method);

 private:
  void add_compiled(const agent::FileFrame& frame, bool is_interrupted);
  void add_method(std::uint32_t number, Bci bci, FrameKind kind, CompilationId code = {});
  FunctionId function_for(const agent::FileMethod& method);

  Recording& recording_;
  RunId run_;
  const agent::SampleFile& file_;
  // Each is looked up when a stack first has it.
  std::vector<FunctionId> methods_;
  std::vector<std::string_view> labels_;
  std::vector<SampledFrame> frames_;
};

}  // namespace jitlens::hotspot
