#include "core/execution/dynamic_variables.h"

#include "core/base/names.h"
#include "core/execution/date_text.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QUuid>

#include <cmath>

namespace redial {
namespace {

enum class Generator {
    Uuid,
    Timestamp,
    IsoTimestamp,
    Datetime,
    LocalDatetime,
    Integer,
    Float,
    Boolean,
    Alphabetic,
    Alphanumeric,
    Hexadecimal,
    Email
};

constexpr auto GeneratorNames = std::to_array<Named<Generator>>({
    {Generator::Uuid, u"$guid"},
    {Generator::Uuid, u"$uuid"},
    {Generator::Uuid, u"$random.uuid"},
    {Generator::Timestamp, u"$timestamp"},
    {Generator::IsoTimestamp, u"$isoTimestamp"},
    {Generator::Datetime, u"$datetime"},
    {Generator::LocalDatetime, u"$localDatetime"},
    {Generator::Integer, u"$randomInt"},
    {Generator::Integer, u"$random.integer"},
    {Generator::Float, u"$random.float"},
    {Generator::Boolean, u"$random.bool"},
    {Generator::Alphabetic, u"$random.alphabetic"},
    {Generator::Alphanumeric, u"$random.alphanumeric"},
    {Generator::Hexadecimal, u"$random.hexadecimal"},
    {Generator::Email, u"$random.email"},
});

constexpr QStringView RandomAlphabet = u"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

Result<QString> randomText(QStringView alphabet, const QStringList &arguments)
{
    constexpr qint64 Longest = 1'000'000;
    const qint64 length = arguments.isEmpty() ? 10 : parseCount(arguments.first()).value_or(0);
    if (length < 1 || length > Longest || arguments.size() > 1)
        return std::unexpected(Diagnostic{u"needs a length from 1 to %1"_s.arg(groupedNumber(Longest))});
    QString text(length, Qt::Uninitialized);
    for (QChar &c : text)
        c = alphabet[QRandomGenerator::global()->bounded(static_cast<int>(alphabet.size()))];
    return text;
}

Result<QString> randomNumber(QStringList bounds, bool isWhole)
{
    if (bounds.isEmpty())
        bounds.append(u"1000"_s);
    if (bounds.size() == 1)
        bounds.prepend(u"0"_s);
    bool lowRead = false;
    bool highRead = false;
    const double low = bounds[0].toDouble(&lowRead);
    const double high = bounds[1].toDouble(&highRead);
    // Up to here, a double holds every whole number.
    constexpr double Largest = 9e15;
    const auto fits = [isWhole](double bound) {
        return std::abs(bound) <= Largest && (!isWhole || bound == std::trunc(bound));
    };
    if (bounds.size() > 2 || !lowRead || !highRead || !fits(low) || !fits(high) || low >= high)
        return std::unexpected(Diagnostic{u"needs two %1 of up to 15 digits, the lower one first"_s.arg(
            isWhole ? u"whole numbers" : u"numbers")});
    QRandomGenerator &random = *QRandomGenerator::global();
    if (isWhole)
        return QString::number(random.bounded(static_cast<qint64>(low), static_cast<qint64>(high)));
    return QString::number(low + random.bounded(high - low), 'f', QLocale::FloatingPointShortest);
}

Result<QString> timeText(Generator generator, const QStringList &arguments, const QDateTime &now)
{
    const bool hasFormat = generator == Generator::Datetime || generator == Generator::LocalDatetime;
    const Result<QDateTime> time = shiftedTime(
        generator == Generator::LocalDatetime ? now.toLocalTime() : now, arguments.mid(hasFormat ? 1 : 0));
    if (!time)
        return std::unexpected(time.error());
    if (generator == Generator::Timestamp)
        return QString::number(time->toSecsSinceEpoch());
    return dateText(*time, hasFormat && !arguments.isEmpty() ? arguments.first() : u"iso8601"_s);
}

} // namespace

DynamicCall DynamicCall::parse(const QString &text)
{
    static const QRegularExpression word(u"\"[^\"]*\"|'[^']*'|[^\\s(),]+"_s);
    DynamicCall call;
    for (const QRegularExpressionMatch &match : word.globalMatch(text))
        call.arguments.append(match.captured());
    if (!call.arguments.isEmpty())
        call.name = call.arguments.takeFirst();
    return call;
}

Result<QString> generate(const DynamicCall &call, const QDateTime &now)
{
    const std::optional<Generator> generator = valueOf(GeneratorNames, call.name);
    if (!generator)
        return std::unexpected(Diagnostic{
            u"is not a dynamic variable; %1"_s.arg(suggestion(call.name, dynamicVariableNames()))});
    switch (*generator) {
    case Generator::Uuid: return QUuid::createUuid().toString(QUuid::WithoutBraces);
    case Generator::Integer: return randomNumber(call.arguments, true);
    case Generator::Float: return randomNumber(call.arguments, false);
    case Generator::Boolean: return QRandomGenerator::global()->bounded(2) == 0 ? u"false"_s : u"true"_s;
    case Generator::Alphabetic: return randomText(RandomAlphabet.sliced(10), call.arguments);
    case Generator::Alphanumeric: return randomText(RandomAlphabet, call.arguments);
    case Generator::Hexadecimal: return randomText(RandomAlphabet.first(16), call.arguments);
    case Generator::Email: return *randomText(RandomAlphabet.sliced(10, 26), {}) + u"@example.com"_s;
    case Generator::Timestamp:
    case Generator::IsoTimestamp:
    case Generator::Datetime:
    case Generator::LocalDatetime: break;
    }
    return timeText(*generator, call.arguments, now);
}

QStringList dynamicVariableNames()
{
    return namesOf(GeneratorNames) << u"$processEnv"_s << u"$dotenv"_s;
}

} // namespace redial
