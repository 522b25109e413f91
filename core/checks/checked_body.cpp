#include "core/checks/checked_body.h"

#include "core/base/text.h"

namespace redial {

const Result<QByteArray> &CheckedBody::bytes()
{
    return m_bytes ? *m_bytes : m_bytes.emplace(read());
}

const Result<JsonDocument> &CheckedBody::json()
{
    return m_json ? *m_json : m_json.emplace(parse());
}

Result<std::vector<JsonValue>> CheckedBody::select(const JsonPath &path)
{
    if (!json())
        return std::unexpected(json().error());
    Result<std::vector<JsonValue>> values = path.select(json()->root());
    if (!values)
        return std::unexpected(Diagnostic{u"that the path takes %1"_s.arg(values.error().message)});
    return values;
}

Result<QByteArray> CheckedBody::read() const
{
    const qint64 count = size();
    if (count > LargestSize) {
        return std::unexpected(Diagnostic{u"a body of %1, over the limit of %2 for checks"_s.arg(
            describeSize(count), describeSize(LargestSize))});
    }
    QByteArray content = m_store ? m_store->read(0, count) : QByteArray();
    if (content.size() != count)
        return std::unexpected(Diagnostic{"a body that could not be read back from its temporary file"});
    return content;
}

Result<JsonDocument> CheckedBody::parse() const
{
    // Bytes that no check has asked for are not kept beside the document.
    const Result<QByteArray> content = m_bytes ? *m_bytes : read();
    if (!content)
        return std::unexpected(content.error());
    if (content->isEmpty())
        return std::unexpected(Diagnostic{"an empty body"});
    Result<JsonDocument> document = JsonDocument::parse(*content);
    if (document)
        return document;
    const Diagnostic &problem = document.error();
    return std::unexpected(Diagnostic{u"a body that is not JSON (at byte %1: %2)"_s.arg(
        groupedNumber(problem.offset + 1), problem.message)});
}

} // namespace redial
