#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/catalogue/hotspot_inlining.h"

namespace jitlens::catalogue {
namespace {

struct FlagDefault {
  std::string_view name;
  double value = 0;
  bool fixed = false;
  int since = 0;  // Before that release, the next two held.
  std::string_view earlier_name;
  double earlier_value = 0;
};

constexpr std::array<FlagDefault, 17> kFlagDefaults{{
    {"MaxInlineSize", 35},
    {"FreqInlineSize", 325},
    {"InlineSmallCode", 2500, false, 15, "InlineSmallCode", 2000},
    {"MaxInlineLevel", 15, false, 14, "MaxInlineLevel", 9},
    {"MaxRecursiveInlineLevel", 1},
    {"MaxForceInlineLevel", 100, true},
    {"DesiredMethodLimit", 8000, true},
    {"NodeCountInliningCutoff", 18000, true},
    {"LiveNodeCountInliningCutoff", 40000},
    {"MinInlineFrequencyRatio", 0.0085},
    {"MinInliningThreshold", 250},
    {"TypeProfileMajorReceiverPercent", 90},
    {"InlineThrowMaxSize", 200, true},
    {"C1MaxInlineSize", 35, false, 15, "MaxInlineSize", 35},
    {"C1MaxInlineLevel", 9, false, 15, "MaxInlineLevel", 9},
    {"C1MaxRecursiveInlineLevel", 1, false, 15, "MaxRecursiveInlineLevel", 1},
    {"C1InlineStackLimit", 5},
}};

}  // namespace

std::optional<FlagValue> flag_value(std::string_view flag, const JvmRun& run) {
  const auto* const known = std::ranges::find(kFlagDefaults, flag, &FlagDefault::name);
  if (known == kFlagDefaults.end()) return std::nullopt;
  FlagValue result{.name = known->name, .value = known->value, .fixed = known->fixed};
  if (run.release != 0 && run.release < known->since) {
    result.name = known->earlier_name;
    result.value = known->earlier_value;
  }
  // The VM raises this one only where C1 profiles the code.
  if (flag == "InlineSmallCode" && contains(run.arguments, "-XX:-TieredCompilation")) result.value = 1000;
  for (std::string_view rest = run.arguments; !rest.empty();) {
    std::string_view option = take_until(rest, ' ');
    take_prefix(option, "-XX:");
    if (!take_prefix(option, result.name) || !take_prefix(option, "=")) continue;
    const double unit = take_suffix(option, "k") || take_suffix(option, "K") ? 1024 : 1;
    if (const std::optional<double> value = parse_decimal(option)) {
      result.value = *value * unit;
      result.set_by_run = true;
    }
  }
  return result;
}

}  // namespace jitlens::catalogue
