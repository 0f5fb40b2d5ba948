#pragma once

#include "formats/json.h"

#include <functional>
#include <map>

namespace reprise {

using Variables = std::map<std::string, std::string>;

/// Fills in every `${name}` and turns `$${` into `${`. Throws Refusal for an unknown name.
std::string expandText(std::string_view text, const Variables& variables);
/// expandText on every string of a step but its `say`. In a pattern, a value matches only itself. Throws
/// ShapeError.
json::object expandStep(const json::object& step, const Variables& variables,
                        const std::string& pointer = {});
/// Makes text that came from the app literal, and names the working folder `${run.dir}`.
json::object generaliseStep(const json::object& step, const std::string& runDir);
/// The variables that every run has.
Variables runVariables(const std::string& dir, const std::string& id);

/// Text as it stands, and the names of `${name}`s.
struct Piece {
    bool isName = false;
    std::string text;
};
/// Throws Refusal for a `${` that no name and `}` follow.
std::vector<Piece> piecesOf(std::string_view text);
/// The text that piecesOf reads as these.
std::string textOf(const std::vector<Piece>& pieces);

/// Rewrites every string of a step but its `say`. `key` is that of the nearest field.
using Rewrite = std::function<std::string(std::string_view key, std::string_view text)>;
json::object rewriteStep(const json::object& step, const Rewrite& rewrite, const std::string& pointer = {});

/// The names that a step uses, in order.
std::vector<std::string> namesIn(const json::object& step);
/// A stand-in for each value that the step uses, so that it can be validated before any is known.
Variables samplesFor(const json::object& step);
/// Throws Refusal unless a value or a parameter may be called so.
void requireValueName(const std::string& name);

} // namespace reprise
