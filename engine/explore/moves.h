#pragma once

#include "formats/steps/step.h"
#include "formats/wire/readings.h"

namespace reprise {

/// Something that the explorer can do to a control.
struct Move {
    /// The control's key.
    std::string control;
    /// Tells it from the other moves of that control, such as "type long".
    std::string manner;
    /// How often it should be made, where a click on a button is 1.
    double share = 1;
    /// Its target may be a ref.
    Action action;
    /// It is the control's own, and not one of its rows, columns or shapes.
    bool isOfWholeControl = true;
    /// If it may open a menu: the `menu` or `context_menu` that opens the same, with the start of a path.
    std::optional<Action> asMenuStep;
};

/// `files` are those in the app's working folder, and matter only while a file dialog is open.
std::vector<Move> movesFor(const wire::OfferedControls& offered, const Strings& files);

/// What is typed into a field.
struct TypedValue {
    const char* name;
    std::string text;
    double share;
};
const std::vector<TypedValue>& valuesToType();

/// Steps that give the same input as one that has failed after its input went out, and that cannot fail for
/// what the app makes of it. It may be none.
std::vector<Step> literalStepsFor(const Step& failed);

} // namespace reprise
