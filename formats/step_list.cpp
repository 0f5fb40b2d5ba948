#include "formats/step_list.h"

#include "formats/steps/step.h"

#include <utility>

namespace reprise {

using namespace shapes;

Shape stepListShape() {
    Shape item = anyObject();
    item.name = "stepOrGroup";
    return listOf(item, 1);
}

const Shape& groupShape() {
    static const Shape shape =
        record({{"say", text(), "What the group's steps do", true}, {"steps", stepListShape(), "", true}});
    return shape;
}

std::vector<Entry> StepReader::read(const json::array& steps) {
    reading_ = true;
    add(steps, "/steps", {});
    reading_ = false;
    return std::exchange(entries_, {});
}

std::string StepReader::place() const {
    return reading_ ? "step " + std::to_string(entries_.size() + 1) + ": " : "";
}

void StepReader::add(const json::array& steps, const std::string& listPointer,
                     const std::vector<Group>& groups) {
    if (entries_.size() + steps.size() > mostStepsInFile)
        throw ShapeError(listPointer, "a file may hold 250,000 steps. Split it.");
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const std::string pointer = listPointer + "/" + std::to_string(index);
        if (steps[index].as_object().contains("steps")) {
            const json::object group = conform(steps[index], groupShape(), pointer).as_object();
            std::vector<Group> inner = groups;
            inner.push_back({--lastGroup_, textAt(group, "say")});
            add(arrayAt(group, "steps"), pointer + "/steps", inner);
        } else {
            json::object step = conform(steps[index], stepShape(), pointer).as_object();
            requireDurable(step, pointer);
            entries_.push_back({std::move(step), {}, groups});
        }
    }
}

json::array nestSteps(std::span<const Entry> entries, std::size_t depth) {
    json::array steps;
    while (!entries.empty()) {
        const Entry& first = entries.front();
        std::size_t count = 1;
        if (first.groups.size() <= depth) {
            steps.push_back(first.step);
        } else {
            while (count < entries.size() && entries[count].groups.size() > depth &&
                   entries[count].groups[depth] == first.groups[depth])
                ++count;
            steps.push_back(json::object{{"say", first.groups[depth].say},
                                         {"steps", nestSteps(entries.first(count), depth + 1)}});
        }
        entries = entries.subspan(count);
    }
    return steps;
}

} // namespace reprise
