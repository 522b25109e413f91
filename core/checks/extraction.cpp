#include "core/checks/extraction.h"

#include "core/checks/capture.h"
#include "core/json/json_excerpt.h"
#include "core/json/json_text.h"

namespace redial {
namespace {

Diagnostic overCaptureLimit()
{
    return {u"a value over the limit of %1 for a variable"_s.arg(describeSize(LargestCapture))};
}

Result<CapturedValue> capturedJson(const std::vector<JsonValue> &values)
{
    if (values.size() == 1 && values.front().type() == JsonType::String) {
        if (std::ssize(values.front().text()) > LargestCapture)
            return std::unexpected(overCaptureLimit());
        return CapturedValue{.text = fromUtf8(values.front().text()), .isJsonString = true};
    }
    QStringList texts;
    qsizetype room = LargestCapture;
    for (const JsonValue value : values) {
        const std::optional<QString> text = compactJson(value, room);
        if (!text)
            return std::unexpected(overCaptureLimit());
        room -= text->size() + 1;
        texts.append(*text);
    }
    return CapturedValue{.text = values.size() == 1 ? texts.first() : u'[' + texts.join(u',') + u']'};
}

Result<CapturedValue> extractSubject(const Check::Parsed &capture, const CheckSubject &subject,
                                     CheckedBody &body)
{
    using Subject = Check::Parsed::Subject;
    switch (capture.subject) {
    case Subject::Status: return CapturedValue{.text = QString::number(subject.response.status)};
    case Subject::Attempts: return CapturedValue{.text = QString::number(subject.attempts)};
    case Subject::Duration: return CapturedValue{.text = durationText(subject.duration)};
    case Subject::Header: return extractHeader(subject.response.headers, capture.headerName);
    case Subject::Body: return extractBody(body);
    case Subject::Path: break;
    }
    return extractPath(*capture.path, body);
}

/// Never a part of the value, which could not be masked if it later proved to be a credential.
QString describeCaptured(const CapturedValue &value)
{
    constexpr qsizetype LongestShown = 64;
    if (value.text.size() > LongestShown || soundsSecret(value.name) || excerpt(value.text) != value.text)
        return u"a value of %1"_s.arg(counted(value.text.size(), u"character"));
    return value.isJsonString || value.text.isEmpty() ? u'"' + value.text + u'"' : value.text;
}

} // namespace

Result<CapturedValue> extractPath(const JsonPath &path, CheckedBody &body)
{
    const Result<std::vector<JsonValue>> values = body.select(path);
    if (!values)
        return std::unexpected(values.error());
    if (values->empty())
        return std::unexpected(Diagnostic{"nothing at that path"});
    return capturedJson(*values);
}

Result<CapturedValue> extractBody(CheckedBody &body)
{
    if (body.size() == 0)
        return std::unexpected(Diagnostic{"an empty body"});
    if (body.size() > LargestCapture)
        return std::unexpected(overCaptureLimit());
    const Result<QByteArray> &bytes = body.bytes();
    if (!bytes)
        return std::unexpected(bytes.error());
    if (!bytes->isValidUtf8())
        return std::unexpected(Diagnostic{"a body that is not UTF-8 text"});
    return CapturedValue{.text = QString::fromUtf8(QByteArrayView(*bytes))};
}

Result<CapturedValue> extractHeader(const Headers &headers, const QByteArray &name)
{
    const std::optional<QByteArray> value = headers.value(name);
    if (!value)
        return std::unexpected(Diagnostic{"no such header"});
    return CapturedValue{.text = QString::fromUtf8(*value)};
}

CheckResult takeCapture(const Check::Parsed &capture, const CheckSubject &subject, CheckedBody &body)
{
    Result<CapturedValue> value = extractSubject(capture, subject, body);
    if (!value)
        return {capture.text, false, value.error().message};
    value->name = capture.captureName;
    return {capture.text, true, describeCaptured(*value), std::make_shared<CapturedValue>(*value)};
}

} // namespace redial
