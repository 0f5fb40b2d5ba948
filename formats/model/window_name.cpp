#include "formats/model/window_name.h"

namespace reprise {

WindowName WindowName::parse(std::string_view text) {
    const auto colon = text.find(':');
    WindowName name{enumNamed<WindowKind>(text.substr(0, colon)).value_or(WindowKind::Any)};
    if (colon != std::string_view::npos)
        name.title = text.substr(colon + 1);
    return name;
}

std::string WindowName::text() const {
    if (kind == WindowKind::Any)
        return {};
    return nameOf(kind) + (title ? ":" + *title : "");
}

} // namespace reprise
