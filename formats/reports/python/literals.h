#pragma once

#include "formats/model/placeholders.h"

namespace reprise::python {

/// An expression that holds exactly this text.
std::string literal(std::string_view text);
/// An expression that joins the pieces, as an f-string where it can. A piece that `isName` is an expression.
std::string joinedText(const std::vector<Piece>& pieces);
/// Lower-case words with underscores, which are no keyword and hide nothing that an exported test uses.
std::string identifier(const std::string& name);

} // namespace reprise::python
