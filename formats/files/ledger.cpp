#include "formats/files/ledger.h"

#include "formats/codec/codec.h"

namespace reprise {
namespace {

struct LedgerFile {
    std::int64_t version = 0;
    Ledger ledger;

    static void fields(auto& self, auto& field) {
        field("version", self.version);
        field(flattened, self.ledger);
    }
};

/// The same schema, but for any fields and numbers: only a value of the wrong type fails it.
Schema typesOnly(Schema schema) {
    schema.closed = false;
    schema.least = std::numeric_limits<std::int64_t>::min();
    schema.most = std::numeric_limits<std::int64_t>::max();
    if (schema.items)
        schema.items = std::make_shared<const Schema>(typesOnly(*schema.items));
    for (Field& field : schema.fields) {
        field.required = false;
        field.schema = std::make_shared<const Schema>(typesOnly(*field.schema));
    }
    return schema;
}

} // namespace

std::string writeLedger(const Ledger& ledger) {
    return compactJson(toJsonValue(LedgerFile{ledgerVersion, ledger})) + "\n";
}

Ledger readLedger(std::string_view bytes) {
    static const Schema schema = typesOnly(schemaOf<LedgerFile>());
    const json::value value = parseJson(bytes);
    LedgerFile file = fromJson<LedgerFile>(value);
    if (file.version > ledgerVersion)
        throw storageError("it was written by a newer Reprise");
    // A damaged claim must not be skipped, because the next write would then lose it.
    try {
        requireFits(value, schema);
    } catch (const SchemaError&) {
        throw storageError("it is not a lease store");
    }
    if (file.version < 1)
        throw storageError("it has no version");
    return std::move(file.ledger);
}

} // namespace reprise
