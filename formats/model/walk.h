#pragma once

#include "formats/model/fields.h"
#include "formats/model/ordered_map.h"

#include <functional>
#include <optional>
#include <type_traits>
#include <variant>

namespace reprise {

template <class T, template <class...> class Template>
inline constexpr bool isInstanceOf = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool isInstanceOf<Template<Arguments...>, Template> = true;

/// Finds every `Leaf` in a value, through its declared fields, optionals, lists, maps and variants.
template <class Leaf>
struct Walker {
    using Visit = std::function<void(Leaf&, const FieldSpec&, const FieldPath&)>;

    const Visit& visit;
    FieldPath path;

    template <class Member>
    void operator()(std::string_view name, Member& member, const FieldSpec& spec = {}) const {
        Walker{visit, path.member(name)}.enter(member, spec);
    }

    template <class T>
    void enter(T& value, const FieldSpec& spec) const {
        using Plain = std::remove_const_t<T>;
        if constexpr (std::is_same_v<Plain, std::remove_const_t<Leaf>>) {
            visit(value, spec, path);
        } else if constexpr (DeclaresFields<Plain>) {
            Plain::fields(value, *this);
        } else if constexpr (isInstanceOf<Plain, std::optional>) {
            if (value)
                enter(*value, spec);
        } else if constexpr (isInstanceOf<Plain, std::vector>) {
            for (std::size_t index = 0; index < value.size(); ++index)
                Walker{visit, path.item(index)}.enter(value[index], spec);
        } else if constexpr (isInstanceOf<Plain, OrderedMap>) {
            for (auto& member : value)
                (*this)(member.first, member.second, spec);
        } else if constexpr (isInstanceOf<Plain, std::variant>) {
            std::visit([&](auto& alternative) { this->enter(alternative, spec); }, value);
        }
    }
};

template <class Leaf, class T>
void forEach(T& value, const typename Walker<Leaf>::Visit& visit) {
    Walker<Leaf>{visit, {}}.enter(value, {});
}

} // namespace reprise
