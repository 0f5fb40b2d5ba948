#include "formats/files/test_file.h"
#include "formats/reports/cpp/test_source.h"
#include "formats/reports/python/test_source.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

void fuzz(std::string_view input) {
    const Test test = readTestFile(input, "t.json");
    mayRefuse([&] { writeCppTest(test); });
    mayRefuse([&] { writePythonTest(test); });
    // What was read must be written, and read again as the same.
    mustNotRefuse([&] {
        const std::string written = writeTestFile(test);
        require(writeTestFile(readTestFile(written, "t.json")) == written);
    });
}
