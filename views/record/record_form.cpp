#include "views/record/record_form.h"

#include <fmt/ranges.h>

#include <QCheckBox>
#include <QGridLayout>

#include "core/base/text.h"
#include "core/record/hotspot_blanking.h"
#include "core/record/shell_words.h"
#include "views/shared/controls.h"
#include "views/shared/file_dialogs.h"
#include "views/shared/strings.h"
#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

void add_row(QGridLayout& grid, const QString& title, QLineEdit* field, QToolButton* button = nullptr) {
  const int row = grid.count() == 0 ? 0 : grid.rowCount();
  field->setAccessibleName(title);
  grid.addWidget(plain_label(title), row, 0);
  grid.addWidget(field, row, 1);
  if (button != nullptr) grid.addWidget(button, row, 2);
}

std::vector<std::string> names_in(const QLineEdit& field) {
  const std::string text = field.text().replace(',', ' ').toStdString();
  const std::vector<std::string_view> names = split(text, ' ');
  return {names.begin(), names.end()};
}

}  // namespace

RecordForm::RecordForm(QWidget* parent)
    : QWidget(parent),
      steady_(new QCheckBox("Steady: a JVM waits for each compilation", this)),
      windowed_(new QCheckBox("Only a window of time, which I start and stop: for a server", this)),
      command_line_(new QLineEdit(this)) {
  machine_code_->setToolTip("Functions whose machine code is kept, with spaces between them");
  graphs_->setToolTip("Functions whose TurboFan graphs are kept, or C2 graphs on a debug JDK");
  steady_->setObjectName("steady");
  steady_->setToolTip("Two runs then compile alike, but not as the JVM does in production");
  connect(steady_, &QCheckBox::toggled, this, &RecordForm::changed);
  windowed_->setObjectName("windowed");
  windowed_->setToolTip("Before and after it, the program runs at nearly full speed");
  connect(windowed_, &QCheckBox::toggled, this, &RecordForm::changed);
  command_line_->setObjectName("command_line");
  command_line_->setReadOnly(true);
  command_line_->setFont(theme().code_font());
  command_line_->setPlaceholderText("The same, for a terminal or a script");

  QToolButton* const browse = tool_button("folder-open", {}, "Choose the folder", [this] {
    ask_for_paths(this, "Folder to run the command in", QFileDialog::Directory, folder_->text(),
                  [this](const QStringList& chosen) { folder_->setText(chosen.front()); });
  });
  QToolButton* const copy =
      tool_button("copy", {}, "Copy the command line", [this] { Q_EMIT copy_clicked(command_line_->text()); });
  connect(this, &RecordForm::changed, this, [this, copy] {
    show_command_line();
    copy->setEnabled(!command_line_->text().isEmpty());
  });

  auto* const form = padded<QGridLayout>(this, {}, 8);
  add_row(*form, "Command", command_);
  add_row(*form, "Folder", folder_, browse);
  add_row(*form, "Machine code of", machine_code_);
  add_row(*form, "Graphs of", graphs_);
  for (QCheckBox* const option : {steady_, windowed_}) form->addWidget(option, form->rowCount(), 1);
  add_row(*form, "Command line", command_line_, copy);
  setFocusProxy(command_);
  folder_->setText(QDir::currentPath());
}

QLineEdit* RecordForm::add_field(const QString& name, const QString& placeholder) {
  auto* const field = new QLineEdit(this);
  field->setObjectName(name);
  field->setPlaceholderText(placeholder);
  field->setFont(theme().code_font());
  connect(field, &QLineEdit::textChanged, this, &RecordForm::changed);
  connect(field, &QLineEdit::returnPressed, this, &RecordForm::submitted);
  return field;
}

Result<record::Provenance> RecordForm::value() const {
  Result<std::vector<std::string>> command = record::split_words(command_->text().toStdString());
  if (!command) return fail(command.error());
  if (command->empty()) return fail("Type the command that runs your program.");
  if (const Result<> whole = record::check_nothing_blanked({.command = *command}); !whole) return fail(whole.error());
  // As in "NODE_ENV=production node app.js".
  if (contains(command->front().substr(0, command->front().find('/')), "=")) command->insert(command->begin(), "env");
  QString folder = folder_->text();
  if (folder == "~" || folder.startsWith("~/")) folder.replace(0, 1, QDir::homePath());
  record::Request request = given_;
  request.command = std::move(*command);
  request.machine_code = names_in(*machine_code_);
  request.graphs = names_in(*graphs_);
  request.is_steady = steady_->isChecked();
  if (windowed_->isChecked() != request.has_window()) {
    request.after = windowed_->isChecked() ? record::kForever : 0;
    request.length = record::kForever;
  }
  return record::Provenance{std::move(request), to_path(QDir::cleanPath(QDir(folder).absolutePath()))};
}

void RecordForm::set_value(const record::Provenance& what) {
  given_ = what.request;
  steady_->setChecked(what.request.is_steady);
  windowed_->setChecked(what.request.has_window());
  command_->setText(to_qt(record::join_words(what.request.command)));
  command_->setCursorPosition(0);
  folder_->setText(from_path(what.working_folder));
  machine_code_->setText(to_qt(fmt::format("{}", fmt::join(what.request.machine_code, " "))));
  graphs_->setText(to_qt(fmt::format("{}", fmt::join(what.request.graphs, " "))));
  Q_EMIT changed();
}

void RecordForm::show_command_line() {
  const Result<record::Provenance> what = value();
  command_line_->setText(
      what ? to_qt(fmt::format("cd {} && jitlens record {}", record::join_words({what->working_folder.string()}),
                               record::join_words(record::arguments_for(what->request))))
           : QString());
  command_line_->setCursorPosition(0);
}

}  // namespace jitlens::views
