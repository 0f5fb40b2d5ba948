#include "formats/model/scope_name.h"

namespace reprise {

ScopeName ScopeName::parse(std::string_view text) {
    const auto colon = text.find(':');
    return {enumNamed<ScopeKind>(text.substr(0, colon)).value_or(ScopeKind::Id),
            std::string(text.substr(colon + 1))};
}

bool isSection(Role role) {
    return role == Role::Section || role == Role::Dock || role == Role::ToolBar || role == Role::SubWindow;
}

} // namespace reprise
