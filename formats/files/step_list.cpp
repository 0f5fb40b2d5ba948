#include "formats/files/step_list.h"

namespace reprise {
namespace {

constexpr std::string_view stepsField = "steps";

bool isGroup(const json::value& item) {
    return item.as_object().contains(stepsField);
}

void putParameters(json::value& value, const Schema& schema, const Parameters& parameters) {
    if (auto* array = value.if_array(); array && schema.items) {
        for (auto& item : *array)
            putParameters(item, *schema.items, parameters);
    } else if (auto* members = value.if_object()) {
        for (auto& member : *members)
            if (const Field* field = schema.fieldNamed(member.key()))
                putParameters(member.value(), *field->schema, parameters);
    } else if (value.is_string() && (!(schema.kinds & Schema::Text) || !schema.words.empty())) {
        const std::string text(value.get_string());
        for (const auto& [name, parameter] : parameters)
            if (text == "${" + name + "}" && parameterTypeOf(parameter) != ParameterType::Text)
                value = toJsonValue(parameter);
    }
}

class StepReader {
public:
    explicit StepReader(const Parameters& parameters) : parameters_(parameters) {}

    std::vector<Entry> read(const json::array& steps) {
        const FieldPath file;
        try {
            entries_.reserve(std::min(steps.size(), mostStepsInFile));
            add(steps, file.member(stepsField), {});
        } catch (const SchemaError& error) {
            throw SchemaError(error.pointer(),
                              "step " + std::to_string(entries_.size() + 1) + ": " + error.what());
        }
        return std::move(entries_);
    }

private:
    void add(const json::array& steps, const FieldPath& list, const std::vector<Group>& groups) {
        if (entries_.size() + steps.size() > mostStepsInFile)
            throw SchemaError(list.pointer(),
                              std::string("a file may hold ") + mostStepsInFileText + ". Split it.");
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const FieldPath path = list.item(index);
            if (!isGroup(steps[index])) {
                entries_.push_back({.step = readStep(steps[index], path), .groups = groups});
                continue;
            }
            const auto group = parseAs<WrittenGroup>(steps[index], path);
            std::vector<Group> inner = groups;
            inner.push_back({--lastGroup_, group.say});
            add(group.steps.list, path.member(stepsField), inner);
        }
    }

    Step readStep(const json::value& written, const FieldPath& path) const {
        json::value filled;
        if (!parameters_.empty()) {
            filled = written;
            putParameters(filled, schemaForStep(written.as_object(), path), parameters_);
        }
        Step step = parseAs<Step>(parameters_.empty() ? written : filled, path);
        if (const auto fault = whyNotDurable(step))
            throw SchemaError(path.pointer() + fault->pointer, fault->message);
        return step;
    }

    const Parameters& parameters_;
    std::vector<Entry> entries_;
    // Counts down, because groups made by edits take their revision as id.
    std::int64_t lastGroup_ = 0;
};

void addStepPointers(const json::value& holder, const std::string& pointer, Strings& pointers) {
    const json::array& items = holder.at(stepsField).as_array();
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string own = pointer + "/steps/" + std::to_string(index);
        if (isGroup(items[index]))
            addStepPointers(items[index], own, pointers);
        else
            pointers.push_back(own);
    }
}

} // namespace

Schema Codec<WrittenSteps>::schema(const FieldSpec& /*spec*/) {
    return schemas::listOf({.kinds = Schema::Object, .name = "stepOrGroup"}, 1);
}

std::vector<Entry> readSteps(const json::array& steps, const Parameters& parameters) {
    return StepReader(parameters).read(steps);
}

WrittenSteps writeSteps(std::span<const Entry> entries, std::size_t depth) {
    WrittenSteps written;
    while (!entries.empty()) {
        const Entry& first = entries.front();
        std::size_t count = 1;
        if (first.groups.size() <= depth) {
            written.list.push_back(toJsonValue(first.step));
        } else {
            while (count < entries.size() && entries[count].groups.size() > depth &&
                   entries[count].groups[depth] == first.groups[depth])
                ++count;
            written.list.push_back(toJsonValue(
                WrittenGroup{first.groups[depth].say, writeSteps(entries.first(count), depth + 1)}));
        }
        entries = entries.subspan(count);
    }
    return written;
}

Strings stepPointersIn(const json::value& file) {
    Strings pointers;
    addStepPointers(file, {}, pointers);
    return pointers;
}

} // namespace reprise
