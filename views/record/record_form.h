#pragma once

#include <QWidget>

#include "core/base/result.h"
#include "core/record/request.h"

class QCheckBox;
class QLineEdit;

namespace jitlens::views {

/// What to record, and the command line that does the same.
class RecordForm : public QWidget {
  Q_OBJECT

 public:
  explicit RecordForm(QWidget* parent = nullptr);

  /// The error says what is missing or wrong.
  Result<record::Provenance> value() const;
  void set_value(const record::Provenance& what);

  Q_SIGNAL void changed();
  /// By Enter in a field.
  Q_SIGNAL void submitted();
  Q_SIGNAL void copy_clicked(const QString& command_line);

 private:
  QLineEdit* add_field(const QString& name, const QString& placeholder);
  void show_command_line();

  QLineEdit* command_ = add_field("command", "node app.js, npm test, java -jar app.jar");
  QLineEdit* folder_ = add_field("folder", "Where the command runs");
  QLineEdit* machine_code_ = add_field("machine_code", "Optional: total, or Cart::total for Java");
  QLineEdit* graphs_ = add_field("graphs", "Optional: total");
  QCheckBox* steady_;
  QCheckBox* windowed_;
  QLineEdit* command_line_;
  record::Request given_;  // For the options that have no field.
};

}  // namespace jitlens::views
