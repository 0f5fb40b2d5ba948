#pragma once

#include <QColor>
#include <QIcon>

namespace reprise::palette {

struct Theme {
    QColor card, well, hover, line, text, quiet, accent, onAccent, selected, recording, good, bad, warning;
};

const Theme& theme();
bool isDark();
/// Restyles the whole application.
void setDark(bool dark);

enum class Glyph { Record, Check, Done, Play, Target, Back, Warning };

/// Drawn as it is needed, so it is sharp at any scale and follows the theme.
QIcon icon(Glyph glyph, QColor Theme::*colour = &Theme::text);

} // namespace reprise::palette
