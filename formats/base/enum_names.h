#pragma once

#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// An enum that is defined with BOOST_DEFINE_ENUM_CLASS has a name for each value, as users write it.
namespace reprise {

/// By default `OnFailure` is spelt "on-failure". To change that for one enum, overload `enumSpelling`.
struct EnumSpelling {
    const char* separator = "-";
    bool upperCase = false;
};

template <class Enum>
concept NamedEnum = boost::describe::has_describe_enumerators<Enum>::value;

template <NamedEnum Enum>
constexpr EnumSpelling enumSpelling(Enum /*value*/) {
    return {};
}

std::string spellEnumerator(std::string_view identifier, EnumSpelling spelling);

/// In the order of the values.
template <NamedEnum Enum>
const std::vector<std::string>& enumNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
            [&](auto enumerator) { all.push_back(spellEnumerator(enumerator.name, enumSpelling(Enum()))); });
        return all;
    }();
    return names;
}

template <NamedEnum Enum>
const std::string& nameOf(Enum value) {
    return enumNames<Enum>().at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
std::optional<Enum> enumNamed(std::string_view name) {
    const std::vector<std::string>& names = enumNames<Enum>();
    for (std::size_t index = 0; index < names.size(); ++index)
        if (names[index] == name)
            return static_cast<Enum>(index);
    return std::nullopt;
}

} // namespace reprise
