#pragma once

#include "formats/codec/json.h"

/// Long replies as lines of text, for the lean list. A member that they do not know is passed on as JSON.
namespace reprise {

/// It leaves out the times, the steps that the caller has just sent, and the states that have passed.
std::string summaryOfBatch(const json::object& reply);

/// It gives each unnoticed step and each proposal only as a sentence.
std::string summaryOfProof(const json::object& reply);

} // namespace reprise
