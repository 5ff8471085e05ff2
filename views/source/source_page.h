#pragma once

#include "views/shared/context.h"
#include "views/shared/job.h"
#include "views/shared/page.h"

class QHBoxLayout;
class QStackedLayout;

namespace jitlens::views {

class EmptyState;
class TextView;

/// One script with its marks.
class SourcePage : public Page {
 public:
  SourcePage(Context& context, ScriptId script);

  ScriptId script() const { return script_; }
  Fit fit(const Place& place) const override;
  void show_place(const Place& place) override;

 private:
  void add_controls(QHBoxLayout& bar);
  void load();
  /// Where a place is in this script: none if it is in another.
  Position position_of(const Place& place) const;
  Position caret_position() const;
  /// Between the original and the generated code, at the same spot.
  void switch_sides();

  Context& context_;
  ScriptId script_;
  Job job_;
  Position wanted_;
  bool navigating_ = false;
  TextView* view_;
  EmptyState* missing_;
  QStackedLayout* stack_;
};

}  // namespace jitlens::views
