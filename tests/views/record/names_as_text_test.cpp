#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QApplication>
#include <QHelpEvent>
#include <QLabel>
#include <QTabBar>
#include <QTableView>
#include <QTextDocumentFragment>
#include <QToolTip>

#include <set>

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "tests/commands/record/shop.h"
#include "tests/commands/record/workshop.h"
#include "tests/views/support/window_driver.h"

namespace jitlens::test {
namespace {

/// What Qt draws for a text whose format it has to guess.
QString as_guessed(const QString& text) {
  return Qt::mightBeRichText(text) ? QTextDocumentFragment::fromHtml(text).toPlainText() : text;
}

/// The parameter names a function and its file.
class NamesAsText : public testing::TestWithParam<const char*>, protected Workshop {
 protected:
  /// `source` is what a widget was given, and `drawn` what it makes of that.
  void note(const std::string& kind, const QString& source, const QString& drawn) {
    EXPECT_GE(drawn.count(GetParam()), source.count(GetParam())) << kind << ": " << source.toStdString();
    EXPECT_FALSE(drawn.contains("&lt;")) << kind << ": " << drawn.toStdString();
    if (drawn.contains(GetParam())) seen_in_.insert(kind);
  }

  void inspect_list(QAbstractItemView& view) {
    const QAbstractItemModel& model = *view.model();
    for (int row = 0; row < std::min(model.rowCount(), 5); ++row) {
      for (int column = 0; column < model.columnCount(); ++column) {
        const QModelIndex cell = model.index(row, column);
        note("list", {}, cell.data().toString());
        QHelpEvent rest(QEvent::ToolTip, view.visualRect(cell).center(), {});
        QApplication::sendEvent(view.viewport(), &rest);
        note("tooltip", QToolTip::text(), as_guessed(QToolTip::text()));
      }
    }
  }

  void inspect_window() {
    for (QWidget* widget : driver_.window().findChildren<QWidget*>()) {
      if (!widget->isVisible()) continue;
      note("tooltip", widget->toolTip(), as_guessed(widget->toolTip()));
      if (const auto* label = qobject_cast<QLabel*>(widget)) {
        note("label", label->text(), label->textFormat() == Qt::PlainText ? label->text() : as_guessed(label->text()));
      } else if (const auto* card = qobject_cast<views::CardView*>(widget)) {
        EXPECT_FALSE(card->toHtml().contains("<img src=\"x\""));
        note(card == driver_.hover_card() ? "hover card" : "card", {}, card->toPlainText());
      } else if (const auto* tabs = qobject_cast<QTabBar*>(widget)) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
          note("tab", {}, tabs->tabText(tab));
          note("tooltip", tabs->tabToolTip(tab), as_guessed(tabs->tabToolTip(tab)));
        }
      } else if (auto* table = qobject_cast<QTableView*>(widget)) {
        inspect_list(*table);
      }
    }
  }

  void inspect_every_page() {
    app::Documents& documents = driver_.main_window().workspace().documents();
    for (int tab = 0; tab < documents.count(); ++tab) {
      documents.setCurrentIndex(tab);
      settle();
      inspect_window();
    }
  }

  WindowDriver driver_;
  std::set<std::string> seen_in_;
};

TEST_P(NamesAsText, InCardsListsTooltipsAndTabs) {
  const std::string name = GetParam();
  const std::string script = shop_script(Version::Faulty, 0, name);
  const std::filesystem::path file = write(name + ".js", script);
  const Finished recorded =
      jitlens({"record", "-o", beside("run"), "--graphs=" + name.substr(0, 2) + "*", "--", "node", file});
  ASSERT_EQ(recorded.status, 0) << recorded.err;
  driver_.open({.paths = {beside("run")}});

  for (const char* title : {"Graphs", "Findings", "Sites", "Functions"}) {
    click_row(driver_.list(title), title == std::string_view("Graphs") ? "Typer" : GetParam());
    inspect_window();
  }
  inspect_every_page();
  driver_.page(QString::fromStdString(name + ".js"));
  driver_.hover(find_visible<views::TextView>(driver_.current_page()), script.find("price") + 1);
  inspect_window();
  driver_.screenshot(name == "=1+1" ? "name-formula" : "name-markup");
  EXPECT_THAT(seen_in_, testing::IsSupersetOf({"card", "hover card", "list", "tab", "tooltip"}));

  driver_.list("Functions").export_csv(beside("functions.csv").c_str());
  settle();
  const std::string csv = text_of(beside("functions.csv"));
  EXPECT_THAT(csv, testing::HasSubstr(name));
  EXPECT_THAT(csv, testing::Not(testing::ContainsRegex("(\n|,)\"?=")));
}

INSTANTIATE_TEST_SUITE_P(Window, NamesAsText, testing::Values("<img src=x>", "=1+1"),
                         [](const auto& test) { return test.index == 0 ? "Markup" : "Formula"; });

}  // namespace
}  // namespace jitlens::test
