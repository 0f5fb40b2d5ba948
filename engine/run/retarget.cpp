#include "engine/run/retarget.h"

namespace reprise {

std::string Retarget::pointer() const {
    return (check ? "/checks/" + std::to_string(*check) : "") + "/" + nameOf(field);
}

void Retarget::applyTo(Step& step) const {
    switch (field) {
    case AimField::Target:
        (check ? step.checks.at(*check).target.value() : *step.target()) = std::get<Target>(after);
        break;
    case AimField::To:
        *step.destination() = std::get<Target>(after);
        break;
    case AimField::Path:
        (step.is<steps::Menu>() ? step.as<steps::Menu>()->path
                                : std::get<steps::ContextMenu>(step.action).path) = std::get<Strings>(after);
        break;
    case AimField::Item:
        std::get<steps::Select>(step.action).item = std::get<std::string>(after);
        break;
    case AimField::Button:
        std::get<steps::Answer>(step.action).button = std::get<std::string>(after);
        break;
    case AimField::Window:
        std::get<steps::Answer>(step.action).window = std::get<std::string>(after);
        break;
    }
}

} // namespace reprise
