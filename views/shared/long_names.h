#pragma once

#include <QFontMetrics>
#include <QString>

// Fitting the names of real programs into a narrow pane.
namespace jitlens::views {

/// Shortened to that width. A qualified name loses its parameters, then its outer qualifiers, then the end of the
/// innermost one. A shape keeps its constructor, and anything else loses its middle.
QString elided_name(const QFontMetrics& metrics, const QString& name, int width);

/// With invisible marks that let a line end between the parts of a long name, and not inside `cart.js:19` or an option.
QString with_break_hints(const QString& text);
QString without_break_hints(QString text);

}  // namespace jitlens::views
