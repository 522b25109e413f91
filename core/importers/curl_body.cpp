#include "core/importers/curl_body.h"

#include <QRegularExpression>

namespace redial {
namespace {

QByteArray curlEncoded(const QByteArray &text)
{
    return text.toPercentEncoding()
        .replace("%20", "+")
        .replace(VariableOpens.toByteArray().toPercentEncoding(), VariableOpens.toByteArray() + '%')
        .replace(VariableCloses.toByteArray().toPercentEncoding(), VariableCloses);
}

/// What stands for content that only a shell or a disk could give.
QByteArray contentOf(const QByteArray &path, CurlTransfer &transfer)
{
    const ShellCommand &command = transfer.command();
    if (path == "-" && command.inputText)
        return *command.inputText;
    const bool isInput = path == "-" && !command.inputFile;
    const QString file = wordText(path == "-" ? command.inputFile.value_or("") : path);
    const QString name = isInput ? u"stdin"_s : variableName(u"file_"_s + file.section(u'/', -1));
    transfer.note(u"%1 cannot be carried over; give it as the variable %2"_s.arg(
        isInput ? u"what it reads from standard input"_s : u"the content of "_s + excerpt(file), name));
    return shellVariable(name.toUtf8());
}

/// `content`, `=content`, `name=content`, `@file` or `name@file`.
QByteArray urlEncodedPart(const QByteArray &value, CurlTransfer &transfer)
{
    const qsizetype sign = value.contains('=') ? value.indexOf('=') : value.indexOf('@');
    const QByteArray rest = value.sliced(sign + 1);
    const QByteArray content = sign >= 0 && value[sign] == '@' ? contentOf(rest, transfer) : rest;
    return (sign > 0 ? value.first(sign) + '=' : QByteArray()) + curlEncoded(content);
}

/// Empty unless the option reads a file.
QByteArray fileOf(const CurlOption &option, const ShellCommand &command)
{
    if (!option.value.startsWith('@') || option.name == "data-raw" || option.name == "data-urlencode")
        return {};
    return option.value == "@-" ? command.inputFile.value_or("") : option.value.sliced(1);
}

QByteArray dataPart(const CurlOption &option, CurlTransfer &transfer)
{
    if (option.name == "data-urlencode")
        return urlEncodedPart(option.value, transfer);
    if (option.name == "data-raw" || !option.value.startsWith('@'))
        return option.value;
    QByteArray content = contentOf(option.value.sliced(1), transfer);
    return option.name == "data" || option.name == "data-ascii" ? content.replace('\n', "") : content;
}

Field formPart(const CurlOption &option, CurlTransfer &transfer)
{
    static const QRegularExpression shape(
        uR"re(\A([@<]?)(?:"((?:[^"\\]|\\.)*+)"|(.*?))(;\s*(?:type|filename|headers|encoder)=.*)?\z)re"_s,
        QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression escape(uR"(\\([\\"]))"_s);
    const qsizetype sign = option.value.indexOf('=');
    const QString name = wordText(option.value.first(sign));
    const QByteArray value = option.value.sliced(sign + 1);
    const QRegularExpressionMatch match = shape.match(QString::fromUtf8(value));
    if (option.name == "form-string" || !match.hasMatch())
        return {name, wordText(value)};

    if (match.capturedLength(4) > 0)
        transfer.note(u"the part %1 lost its %2"_s.arg(excerpt(name), excerpt(match.captured(4).sliced(1))));
    const QByteArray content = (match.captured(2).replace(escape, u"\\1"_s) + match.captured(3)).toUtf8();
    if (match.captured(1) == u"@" && content != "-")
        return {.name = name, .value = transfer.file(content), .isFile = true};
    return {name, wordText(match.capturedLength(1) > 0 ? contentOf(content, transfer) : content)};
}

} // namespace

std::optional<CurlData> CurlData::read(CurlTransfer &transfer)
{
    const QList<CurlOption> options =
        transfer.all({"data", "data-ascii", "data-binary", "data-raw", "data-urlencode", "json"});
    if (options.isEmpty())
        return std::nullopt;
    CurlData data{.isJson = std::ranges::contains(options, "json", &CurlOption::name)};
    const QByteArray file = fileOf(options.first(), transfer.command());
    if (options.size() == 1 && !file.isEmpty() && !transfer.flag("get")) {
        data.path = transfer.file(file);
        if (options.first().name != "data-binary" && !data.isJson)
            transfer.note(u"--data drops the line ends of its file, and Redial sends them"_s);
        return data;
    }
    for (const CurlOption &option : options)
        data.text += (data.text.isEmpty() || option.name == "json" ? "" : "&") + dataPart(option, transfer);
    return data;
}

QByteArrayList curlQuery(CurlTransfer &transfer)
{
    QByteArrayList parts;
    for (const CurlOption &option : transfer.all({"url-query"}))
        parts.append(option.value.startsWith('+') ? option.value.sliced(1)
                                                  : urlEncodedPart(option.value, transfer));
    return parts;
}

QList<Field> curlFormParts(CurlTransfer &transfer)
{
    QList<Field> parts;
    for (const CurlOption &option : transfer.all({"form", "form-string"})) {
        if (option.value.contains('='))
            parts.append(formPart(option, transfer));
        else
            transfer.note(u"a --form with no equals sign was left out"_s);
    }
    return parts;
}

} // namespace redial
