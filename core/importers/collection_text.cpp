#include "core/importers/collection_text.h"

#include "core/httpfile/editing.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/spelling.h"
#include "core/workspace/file_reading.h"

#include <QSet>

#include <future>

namespace redial {
namespace {

QByteArray commentLines(const QStringList &comments)
{
    QString text;
    for (QString comment : comments) {
        for (QChar &c : comment.replace(u"\r\n"_s, u"\n"_s)) {
            if (c.category() == QChar::Other_Control || c == QChar::LineSeparator
                || c == QChar::ParagraphSeparator)
                c = c == u'\t' ? u' ' : u'\n';
        }
        comment = comment.trimmed();
        for (const QString &line : comment.isEmpty() ? QStringList() : comment.split(u'\n')) {
            const QStringView start = withoutIndent(line);
            // It would be a directive.
            const bool needsShield =
                start.startsWith(u'@') || start.startsWith(u'#') || start.startsWith(u"//");
            text += ((needsShield ? u"# | "_s : u"# "_s) + line).trimmed() + u'\n';
        }
    }
    return text.toUtf8();
}

/// References keep their spelling, so a name changes only if a line cannot declare it.
QString declaredName(const QString &name)
{
    const std::optional<Field> read = variableOf(u"@%1 = 0"_s.arg(name));
    return read && read->name == name && withoutControlCodes(name) == name ? name : variableName(name);
}

QByteArray preambleOf(const ImportedFile &file)
{
    QByteArray variables;
    for (const Field &variable : file.variables)
        variables +=
            u"@%1 = %2\n"_s.arg(declaredName(variable.name), withoutControlCodes(variable.value).simplified())
                .toUtf8();
    const HttpFile blank = HttpFile::parse({});
    QByteArrayList parts{commentLines(file.comments), changeDefaults(blank, file.defaults).appliedTo({}),
                         variables};
    parts.removeAll(QByteArray());
    return parts.join('\n');
}

struct SpeltRequest {
    QByteArray text;
    std::optional<FileChange::SideFile> sideFile;
};

/// By the editor that the form uses, which can spell any text so that it reads back the same.
std::vector<SpeltRequest> speltRequests(const QList<ImportedRequest> &requests, const QString &fileName)
{
    static const HttpFile blank = HttpFile::parse("###\nGET /\n");
    std::vector<SpeltRequest> spelt(requests.size());
    const auto spell = [&](qsizetype first, qsizetype end) {
        for (qsizetype index = first; index < end; ++index) {
            const QString sidePath = u"./%1.%2.body"_s.arg(fileName, QString::number(index + 1));
            const FileChange change = changeRequest(blank, 0, requests[index].form, sidePath);
            QByteArray text = change.appliedTo(blank.text);
            spelt[index] = {text.insert(text.indexOf('\n') + 1, commentLines(requests[index].comments)),
                            change.sideFile};
        }
    };
    constexpr qsizetype FewestToShare = 100;
    const qsizetype half = requests.size() / 2;
    std::future firstHalf = std::async(
        requests.size() < FewestToShare ? std::launch::deferred : std::launch::async, spell, 0, half);
    spell(half, requests.size());
    firstHalf.get();
    return spelt;
}

/// Gives each folder and file a name of its own, and numbers them where their order matters.
class PathNamer
{
public:
    explicit PathNamer(const Collection &collection)
        : m_numbers(collection.format == ImportFormat::Postman && collection.files.size() > 1),
          m_fallback(collection.name)
    {
    }

    /// With no suffix. Files come in the order of a run.
    QString next(QStringList path)
    {
        if (path.isEmpty() || path == QStringList{{}})
            path = {m_fallback};
        const qsizetype kept = std::min(std::ranges::mismatch(path, m_last).in1 - path.begin(),
                                        std::min(path.size(), m_last.size()) - 1);
        m_names.resize(std::max<qsizetype>(kept, 0));
        while (m_names.size() < path.size()) {
            const QString folder = m_names.join(u'/');
            const qsizetype number = ++m_counts[folder];
            QString name = fileNameFor(path[m_names.size()]);
            if (m_numbers)
                name.prepend(u"%1-"_s.arg(number, 2, 10, QChar(u'0')));
            while (m_taken.contains(folder + u'/' + name))
                name += u"-%1"_s.arg(number);
            m_taken.insert(folder + u'/' + name);
            m_names.append(name);
        }
        m_last = path;
        return m_names.join(u'/');
    }

private:
    bool m_numbers;
    QString m_fallback;
    QStringList m_last;
    QStringList m_names;
    QHash<QString, qsizetype> m_counts;
    QSet<QString> m_taken;
};

} // namespace

QString fileNameFor(const QString &name)
{
    QString safe;
    for (const QChar c : name.left(200).toLower()) {
        if (c.isLetterOrNumber())
            safe += c;
        else if (!safe.isEmpty() && !safe.endsWith(u'-'))
            safe += u'-';
    }
    safe.truncate(60);
    if (safe.endsWith(u'-'))
        safe.chop(1);
    return safe.isEmpty() ? u"requests"_s : safe;
}

Result<QMap<QString, QByteArray>> collectionFiles(const Collection &collection)
{
    QMap<QString, QByteArray> files;
    PathNamer namer(collection);
    for (const ImportedFile &file : collection.files) {
        if (file.requests.isEmpty())
            continue;
        const QString stem = namer.next(file.path);
        QByteArray text = preambleOf(file);
        for (const SpeltRequest &request : speltRequests(file.requests, stem.section(u'/', -1))) {
            if (request.sideFile)
                files.insert(stem.left(stem.lastIndexOf(u'/') + 1) + request.sideFile->path.sliced(2),
                             request.sideFile->content);
            text += (text.isEmpty() ? "" : "\n") + request.text;
            if (text.size() > LargestSourceFile)
                return std::unexpected(Diagnostic{
                    u"%1.http would be over the limit of %2"_s.arg(stem, describeSize(LargestSourceFile))});
        }
        files.insert(stem + u".http"_s, text);
    }
    return files;
}

} // namespace redial
