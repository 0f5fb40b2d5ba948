#include "formats/base/pattern.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/reports/png.h"
#include "formats/wire/pixels.h"

#include <doctest/doctest.h>
#include <png.h>

using namespace reprise;

TEST_SUITE("formats") {

    TEST_CASE("a pattern knows the letters of every script") {
        CHECK(Pattern(R"((\w+))").find("Müller") == "Müller");
        CHECK(Pattern(R"(\b(\w+)$)").find("Заказ 東京") == "東京");
        CHECK(Pattern("(?i)^ärger$").find("ÄRGER") == "ÄRGER");
        CHECK(Pattern("^.$").find("😀") == "😀");
    }

    TEST_CASE("a pattern gives its first group, or else the whole match") {
        CHECK(Pattern(R"(#(\d+) (\w+))").find("Order #12 placed") == "12");
        CHECK(Pattern(R"(\d+)").find("Order #12") == "12");
        CHECK(Pattern("(x)|y").find("y") == "");
        CHECK_FALSE(Pattern("a$").find("a\n"));
        CHECK(Pattern("a.*").find("ab\r\nc") == "ab");
        CHECK(Pattern("ab").find("a\xFF"
                                 "b") == "ab");
        CHECK(Pattern(Pattern::quote("1+(2)*[3]\\")).find("=1+(2)*[3]\\") == "1+(2)*[3]\\");
        CHECK_THROWS_WITH_AS(Pattern("("), doctest::Contains("not a regular expression"), Refusal);
    }

    TEST_CASE("an escaped angle bracket is the edge of a word, except in a class or a quotation") {
        CHECK(Pattern(R"(\<b\w*\>)").find("abc bär") == "bär");
        CHECK_FALSE(Pattern(R"(\<b\>)").find("abc"));
        CHECK(Pattern(R"([[:digit:]\<]+\>)").find("a<1 ") == "<1");
        CHECK(Pattern(R"(\Q\<\E\\<)").find(R"(\<\<)") == R"(\<\<)");
        CHECK(Pattern(R"([]\<\>]+)").find("a<]>") == "<]>");
        CHECK_THROWS_AS(Pattern("a\\"), Refusal);
    }

    TEST_CASE("a search of many steps gives its verdict") {
        CHECK(Pattern("^(?:a|b)*?(c)").find(std::string(100'000, 'a') + "c") == "c");
    }

    TEST_CASE("a search that reaches the match limit is refused, and gives no verdict") {
        // The first backtracks at one position. The second is cheap at each, and has a million positions.
        // The third stays at one position, and each of its steps scans the whole text.
        for (const char* costly : {"^(a+)+[bc]", "a++[bc]", "^(?:(?=a*+$)a)*+[bc]"})
            CHECK_THROWS_WITH_AS(Pattern(costly).find(std::string(1'000'000, 'a')),
                                 doctest::Contains("costs too much"), Refusal);
    }

    TEST_CASE("UTF-16 is read in both byte orders") {
        using namespace std::string_literals;
        CHECK(utf16ToUtf8("\xFF\xFE\xFC\x00\x3D\xD8\x00\xDE"s) == "ü😀");
        CHECK(utf16ToUtf8("\xFE\xFF\x00\xFC\xD8\x3D\xDE\x00"s) == "ü😀");
    }

    TEST_CASE("packed pixels become a PNG with the same colours") {
        const std::vector<std::uint32_t> pixels{0xFF414243, 0xFF444546, 0xFF414243, 0xFF474849};
        const std::string png = pngOf(RgbImage::unpack(packPixels(pixels, 2), 2, 2));
        png_image image{.version = PNG_IMAGE_VERSION};
        REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
        std::string rgb(12, '\0');
        REQUIRE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr));
        CHECK(rgb == "ABCDEFABCGHI");
        CHECK(pngOf({}).empty());
    }
}
