#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reprise {

/// A few values by name, in the order in which they were given, so that a file is written back as it was
/// read.
template <class T>
class OrderedMap {
public:
    using value_type = std::pair<std::string, T>;
    using mapped_type = T;

    OrderedMap() = default;
    OrderedMap(std::initializer_list<value_type> members) : members_(members) {}

    /// Null if there is none.
    const T* find(std::string_view name) const {
        for (const auto& member : members_)
            if (member.first == name)
                return &member.second;
        return nullptr;
    }
    bool contains(std::string_view name) const { return find(name) != nullptr; }
    T& operator[](std::string_view name) {
        for (auto& member : members_)
            if (member.first == name)
                return member.second;
        return append(name);
    }
    /// For a name that is known to be new, which saves the search.
    T& append(std::string_view name) { return members_.emplace_back(name, T()).second; }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        all.reserve(members_.size());
        for (const auto& member : members_)
            all.push_back(member.first);
        return all;
    }
    bool empty() const { return members_.empty(); }
    std::size_t size() const { return members_.size(); }
    auto begin() { return members_.begin(); }
    auto end() { return members_.end(); }
    auto begin() const { return members_.begin(); }
    auto end() const { return members_.end(); }

    /// The order does not count.
    bool operator==(const OrderedMap& other) const {
        return std::is_permutation(begin(), end(), other.begin(), other.end());
    }

private:
    std::vector<value_type> members_;
};

} // namespace reprise
