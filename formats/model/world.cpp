#include "formats/model/world.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"

#include <chrono>

namespace reprise {

void requireClockMoment(const std::string& moment) {
    static const Pattern shape(
        R"(\A[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ](?:[01][0-9]|2[0-3])(?::[0-5][0-9]){1,2})?\z)");
    const std::string given = inQuotes(clipped(moment, 60));
    if (!shape.find(moment))
        throw badInput("the clock cannot start at " + given +
                       ". Write a date and a time with no time zone, such as 2026-03-14T09:00:00.");
    const int year = std::stoi(moment);
    const std::chrono::year_month_day date =
        std::chrono::year(year) / std::stoi(moment.substr(5)) / std::stoi(moment.substr(8));
    if (!date.ok())
        throw badInput("the clock cannot start at " + given + ", because the calendar has no such day.");
    // Beyond these, a count of nanoseconds since 1970 is negative or overflows.
    if (year < 1971 || year > 2199)
        throw badInput("the clock cannot start at " + given + ". Choose a year from 1971 to 2199.");
}

} // namespace reprise
