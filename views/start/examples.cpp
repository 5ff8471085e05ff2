#include "views/start/examples.h"

#include <QCoreApplication>
#include <QDir>

#include <algorithm>

#include "views/shared/strings.h"

namespace jitlens::views {

std::vector<Example> bundled_examples() {
  // The first is in a build folder, the second where jitlens is installed.
  QDir folder(QCoreApplication::applicationDirPath());
  if (!folder.cd("examples") && !folder.cd("../share/jitlens/examples")) return {};
  std::vector<Example> examples;
  for (const QFileInfo& entry : folder.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed)) {
    if (entry.fileName() == "src") continue;
    Example example{.name = entry.fileName(), .title = entry.fileName(), .path = to_path(entry.canonicalFilePath())};
    if (QFile about(entry.filePath() + "/about.txt"); about.open(QFile::ReadOnly)) {
      example.title = about.readLine().trimmed();
      example.about = about.readLine().trimmed();
    }
    examples.push_back(std::move(example));
  }
  std::ranges::stable_partition(examples, [](const Example& example) { return example.name == kDefaultExample; });
  return examples;
}

}  // namespace jitlens::views
