#include "core/record/record.h"

#include "core/record/folder.h"
#include "core/record/launch.h"
#include "core/record/node.h"

namespace jitlens::record {
namespace {

Result<> check_request(const Request& request) {
  for (const std::vector<std::string>* functions : {&request.machine_code, &request.graphs}) {
    for (const std::string& function : *functions) {
      // These would end the flag that the name stands in.
      if (function.empty() || function.find_first_of(", \t\n\r\v\f'\"") != std::string::npos) {
        return fail("'{}' is no function's name. Give one name for each option, such as total or Cart::total.",
                    function);
      }
    }
  }
  return find_program(request.command.front(), variable("PATH")).map([](const auto&) {});
}

Result<Ending> run_into(const Request& request, const std::filesystem::path& folder) {
  std::error_code error;
  const Provenance provenance{.request = request, .working_folder = std::filesystem::current_path(error)};
  TemporaryFolder temporary;
  Result<Ending> ending =
      write_file(launch_folder(folder) / kProvenanceFile, to_text(provenance))
          .and_then([&] { return flag_safe_path(folder, temporary); })
          .and_then([&](const std::filesystem::path& logs) { return prepare_launch(request, logs, temporary); })
          .and_then(run_attached);
  remove_node_shim(folder);
  return ending;
}

}  // namespace

Result<Recorded> record(const Request& request, const std::filesystem::path& folder) {
  if (const Result<> checked = check_request(request); !checked) return fail(checked.error());
  std::error_code error;
  const bool existed = std::filesystem::exists(folder, error);
  const Result<std::filesystem::path> claimed =
      (folder.empty() ? create_dated_folder(request.command.front()) : folder).and_then(claim_folder);
  if (!claimed) return fail(claimed.error());

  const Result<Ending> ending = run_into(request, *claimed);
  Recorded recorded{.folder = *claimed, .collected = collect_logs(request, *claimed)};
  if (recorded.collected.logs == 0) {
    std::filesystem::remove_all(launch_folder(*claimed), error);
    if (!existed) std::filesystem::remove(*claimed, error);
    recorded.folder.clear();
  }
  if (!ending) return fail(ending.error());
  recorded.ending = *ending;
  return recorded;
}

}  // namespace jitlens::record
