#pragma once

#include "formats/model/fields.h"

/// A step's effects are lines such as `~ label "Draft saved" #status`. They tell a renamed control from one
/// that does something else.
namespace reprise {

/// An effect in the form that is compared, and that a test file keeps.
struct EffectMark {
    /// The sign and the role, such as "~label".
    std::string shape;
    /// A hash of what it shows. Empty for a mark that only tells that another tab has come to the front.
    std::string content;

    bool operator==(const EffectMark&) const = default;
};
using EffectMarks = std::vector<EffectMark>;

/// Nothing for what many different commands do alike, such as closing a dialog, emptying a field or enabling
/// a button. Captions, clock times, dates and folders do not count. Test files hold these marks, so what a
/// line gives must never change.
std::optional<EffectMark> markOf(const std::string& effect);
EffectMarks marksOf(const Strings& effects);

/// Such as "~label:x7k +row:0ab".
std::string writtenMarks(const EffectMarks& marks);
EffectMarks readMarks(const std::string& text);

} // namespace reprise
