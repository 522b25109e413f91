#include "core/json/json_spot.h"

#include "core/base/text.h"
#include "core/json/json_text.h"

#include <QRegularExpression>

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <utility>
#include <vector>

namespace redial {
namespace {

QString quotedWithoutBraces(const QString &text)
{
    return jsonQuoted(text).replace(u'{', u"\\u007b"_s);
}

/// The reader's handler, which is why its methods are named as they are. False stops the reader.
class SpotFinder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, SpotFinder>
{
public:
    using Size = rapidjson::SizeType;

    SpotFinder(const rapidjson::MemoryStream &stream, qsizetype offset) : m_stream(stream), m_offset(offset)
    {
    }

    bool Null() { return pass("null"); }
    bool Bool(bool truth) { return pass(truth ? "true" : "false"); }
    bool RawNumber(const char *text, Size size, bool /*copy*/) { return pass({text, size}); }
    bool String(const char *text, Size size, bool /*copy*/)
    {
        if (pass({}))
            return true;
        found->literal = quotedWithoutBraces(QString::fromUtf8(text, size));
        return false;
    }
    bool Key(const char *text, Size size, bool /*copy*/)
    {
        m_steps.back().key = QByteArray(text, size);
        return true;
    }
    bool StartObject() { return open(); }
    bool StartArray() { return open(); }
    bool EndObject(Size /*count*/) { return close(); }
    bool EndArray(Size /*count*/) { return close(); }

    std::optional<JsonSpot> found;

private:
    struct Step {
        std::optional<QByteArray> key;
        qsizetype index = -1;
    };

    bool isThere() const { return std::cmp_greater_equal(m_stream.Tell(), m_offset); }

    bool pass(QByteArrayView literal)
    {
        if (!m_steps.empty())
            ++m_steps.back().index;
        if (isThere())
            found = spotOf(literal);
        return !found;
    }

    bool open()
    {
        const bool goesOn = pass({});
        m_steps.emplace_back();
        return goesOn;
    }

    bool close()
    {
        m_steps.pop_back();
        if (isThere())
            found = spotOf({});
        return !found;
    }

    JsonSpot spotOf(QByteArrayView literal) const
    {
        static const QRegularExpression plainName(uR"(\A[A-Za-z_]\w*\z)"_s);
        JsonSpot spot{u"$"_s, {}, QString::fromUtf8(literal)};
        for (const Step &step : m_steps) {
            if (!step.key) {
                spot.path += u"[%1]"_s.arg(step.index);
                continue;
            }
            spot.name = QString::fromUtf8(*step.key);
            spot.path += spot.name.contains(plainName) ? u'.' + spot.name
                                                       : u'[' + quotedWithoutBraces(spot.name) + u']';
        }
        return spot;
    }

    const rapidjson::MemoryStream &m_stream;
    qsizetype m_offset;
    std::vector<Step> m_steps;
};

} // namespace

std::optional<JsonSpot> jsonSpotAt(const QByteArray &text, qsizetype offset)
{
    rapidjson::MemoryStream stream(text.constData(), text.size());
    SpotFinder finder(stream, offset);
    constexpr unsigned Flags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
    rapidjson::Reader().Parse<Flags>(stream, finder);
    return finder.found;
}

} // namespace redial
