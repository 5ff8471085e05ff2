#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/load/load.h"
#include "core/present/present.h"

// Each of these throws where loading fails, which fails the test with the message.
namespace jitlens::test {

std::shared_ptr<const Recording> load_files(std::vector<std::filesystem::path> paths, ReadOptions options = {});
std::shared_ptr<const Recording> load_text(std::string text, ReadOptions options = {});

/// What `jitlens list NAME --format json` prints.
nlohmann::json list_json(const Recording& recording, std::string_view name, const present::Scope& scope = {});
/// A place's card as the terminal prints it, without colours.
std::string card_text(const Recording& recording, const Place& place);

}  // namespace jitlens::test
