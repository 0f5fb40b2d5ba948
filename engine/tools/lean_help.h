#pragma once

#include <string>

/// What stands in for the schemas that the lean list leaves out. All of it derives from those schemas.
namespace reprise {

/// Every kind of step, a target and a check, each with only the names of its fields.
std::string stepSignatures();

/// The tools that are no steps, with spaces between their names.
std::string namesOfOtherTools();

/// Each topic, with a sentence.
std::string helpIndex();

/// A tool, a kind of step or a part of one, with its schema. Throws Refusal with the nearest topic.
std::string helpOn(const std::string& topic);

} // namespace reprise
