#pragma once

#include <QWidget>

namespace jitlens::views {

/// What the marks in source text mean, each with a sample.
QWidget* make_legend();

}  // namespace jitlens::views
