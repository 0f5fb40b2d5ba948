#pragma once

#include <memory>
#include <vector>

namespace reprise {

/// A vector whose copies share their items until one of them is edited. It is for lists that may be long, and
/// that are passed on far more often than they are changed.
template <class T>
class SharedList {
public:
    using value_type = T;

    SharedList() = default;
    SharedList(std::vector<T> items) : items_(std::make_shared<std::vector<T>>(std::move(items))) {}
    SharedList(std::initializer_list<T> items) : SharedList(std::vector<T>(items)) {}

    const std::vector<T>& items() const {
        static const std::vector<T> none;
        return items_ ? *items_ : none;
    }
    operator const std::vector<T>&() const { return items(); }

    /// Do not keep the result beyond the next copy of this list.
    std::vector<T>& edit() {
        // Taking a reference, unlike only counting them, orders this after another thread's last read.
        if (const auto held = items_; held.use_count() != 2)
            items_ = std::make_shared<std::vector<T>>(items());
        return *items_;
    }

    auto begin() const { return items().begin(); }
    auto end() const { return items().end(); }
    std::size_t size() const { return items().size(); }
    bool empty() const { return items().empty(); }
    const T& operator[](std::size_t index) const { return items()[index]; }
    const T& at(std::size_t index) const { return items().at(index); }
    const T& front() const { return items().front(); }
    const T& back() const { return items().back(); }

    bool operator==(const SharedList& other) const { return items() == other.items(); }

private:
    std::shared_ptr<std::vector<T>> items_;
};

/// For declaring such a list as a field, which is read from a const struct and written to any other.
template <class T>
const std::vector<T>& itemsOf(const SharedList<T>& list) {
    return list.items();
}

template <class T>
std::vector<T>& itemsOf(SharedList<T>& list) {
    return list.edit();
}

} // namespace reprise
