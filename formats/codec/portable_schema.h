#pragma once

#include "formats/codec/json.h"

namespace reprise {

/// Whether a schema still tells which members an object may have besides its `properties`.
enum class OtherMembers { Told, LeftOut };

/// A schema from jsonSchema in the forms that Claude, OpenAI and Gemini all take. Gemini refuses a list of
/// types, `additionalProperties`, and any keyword beside `anyOf`. So a value of several types becomes an
/// `anyOf` whose first alternative has the description.
json::object portableSchema(json::object schema, OtherMembers others = OtherMembers::LeftOut);

} // namespace reprise
