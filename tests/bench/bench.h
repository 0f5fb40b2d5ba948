#pragma once

#include "tests/support/launched.h"

namespace reprise::testing {

double microsecondsOf(const std::function<void()>& work);
double medianOf(std::vector<double> values);
/// The median time of each work in microseconds. They take turns, so that a busy moment slows all alike.
std::vector<double> mediansOf(int rounds, const std::vector<std::function<void()>>& works);

/// Prints a figure beside its baseline, and fails the test case if their ratio misses the target.
void report(const std::string& what, double figure, const std::string& baselineName, double baseline,
            double target, const std::string& unit = "µs");

/// The time from starting a program until its first line, or with `then` until that has used the line.
double microsecondsToAnswer(const Sandbox& box, Words command,
                            const std::function<void(const std::string&)>& then = {});

/// Waits for the program to end, and gives the most memory that it or one of its children has held, in kB.
double peakMemoryOf(Child& program);

/// The sum over its threads of a field of /proc/PID/task/*/status; or for "VmRSS" the process's own, in kB.
double statusOf(int pid, const std::string& field);

Words benchApp(int widgets, int rows);
/// The same in Qt Quick.
Words benchScene(int buttons);
/// What the app measures by itself, with no Reprise in it.
double baselineOf(const Sandbox& box, Words app, const std::string& mode);

} // namespace reprise::testing
