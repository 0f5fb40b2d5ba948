#pragma once

#include <initializer_list>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#define REPRISE_API __attribute__((visibility("default")))

namespace reprise {
inline namespace client {

/// A line of the test. As a default argument, it is the caller's.
struct Where {
    explicit Where(const char* file = __builtin_FILE(), int line = __builtin_LINE())
        : file(file), line(line) {}
    const char* file;
    int line;
};

/// Every call that fails throws this. `what` is "FILE:LINE: " and the report.
class REPRISE_API Failure : public std::runtime_error {
public:
    Failure(Where where, std::string reason, std::string report);
    ~Failure() override;

    Where where;
    /// Such as "EXPECTATION", "NOT_FOUND" or "BUSY".
    std::string reason;
    /// The step, the cause, expected and actual, and where the picture and outline are.
    std::string report;
    /// Files; empty if none could be made.
    std::string picture;
    std::string outline;
};

/// One text, or several.
struct Texts {
    Texts() = default;
    Texts(const char* text) : items{text} {}
    Texts(std::string text) : items{std::move(text)} {}
    Texts(std::initializer_list<std::string> texts) : items(texts) {}
    Texts(std::vector<std::string> texts) : items(std::move(texts)) {}
    std::vector<std::string> items;
};

class Value;
/// `{{"product", "Stapler"}, {"qty", 2}}`.
using Fields = std::vector<std::pair<std::string, Value>>;

/// A JSON value. Asking for a type that it does not have throws std::runtime_error.
class REPRISE_API Value {
public:
    Value() = default;
    Value(bool flag) : json_(flag ? "true" : "false") {}
    Value(int number) : json_(std::to_string(number)) {}
    Value(long number) : json_(std::to_string(number)) {}
    Value(long long number) : json_(std::to_string(number)) {}
    Value(unsigned long number) : json_(std::to_string(number)) {}
    Value(double number);
    Value(const char* text) : Value(std::string(text)) {}
    Value(const std::string& text);
    static Value parse(std::string_view json);

    /// Null if there is no such member or item.
    Value operator[](std::string_view key) const;
    Value operator[](std::size_t index) const;
    std::size_t size() const;
    bool is_null() const { return json_ == "null"; }
    bool as_bool() const;
    long long as_int() const;
    double as_double() const;
    std::string as_string() const;
    const std::string& json() const { return json_; }

    friend bool operator==(const Value& left, const Value& right) { return left.json_ == right.json_; }
    friend bool operator!=(const Value& left, const Value& right) { return left.json_ != right.json_; }

private:
    std::string json_ = "null";
};

REPRISE_API std::ostream& operator<<(std::ostream& out, const Value& value);

/// A regular expression that matches this text as it stands.
REPRISE_API std::string quote_pattern(std::string_view text);

} // namespace client
} // namespace reprise
