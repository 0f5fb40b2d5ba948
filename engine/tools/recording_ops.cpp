#include "engine/tools/recording_ops.h"

#include "engine/tools/tool.h"

namespace reprise::recording_op {

Schema schema() {
    Schema all = schemaOf<OpChoice>();
    Strings names;
    boost::mp11::mp_for_each<Any>([&]<class Op>(const Op& /*blank*/) {
        names.emplace_back(Op::op);
        for (const Field& field : schemaOf<Op>().fields)
            if (!all.fieldNamed(field.name))
                all.fields.push_back({field.name, *field.schema, field.about});
    });
    all.fields.front().schema = std::make_shared<const Schema>(schemas::oneOf(names));
    return all;
}

Any decode(const json::value& arguments) {
    const std::string name = decodeArguments<OpChoice>(arguments).op;
    Any decoded;
    boost::mp11::mp_for_each<Any>([&]<class Op>(const Op& /*blank*/) {
        if (name == Op::op)
            decoded = decodeArguments<Op>(arguments);
    });
    return decoded;
}

} // namespace reprise::recording_op
