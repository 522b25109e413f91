#include "core/importers/postman_script.h"

#include "core/checks/check.h"
#include "core/importers/script_meaning.h"

#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSet>

#include <ranges>

namespace redial {
namespace {

class TestTranslator
{
public:
    /// Under a condition that may fail in a passing test, a check would ask more than the script does.
    enum class Takes { All, Captures, Nothing };

    void read(const ScriptNode &node, Takes takes)
    {
        if (node.kind == ScriptNode::Kind::Block) {
            const QScopedValueRollback block(m_blockShadows, {});
            for (const ScriptNode &statement : node.parts)
                read(statement, m_mayHaveReturned ? Takes::Nothing : takes);
            restore(m_blockShadows);
        } else if (node.kind == ScriptNode::Kind::If) {
            readChoice(node, takes);
        } else if (!readStatement(node, takes)) {
            ++translated.leftOut;
            allowFor(node);
        }
    }

    TranslatedScript translated;

private:
    /// What the names that were declared here stood for outside.
    using Shadows = QList<std::pair<QString, Meaning>>;

    void restore(const Shadows &shadows)
    {
        for (const auto &[name, value] : shadows | std::views::reverse)
            m_scope.bind(name, value);
    }

    /// A statement that was left out may still change what the later ones mean.
    void allowFor(const ScriptNode &node)
    {
        static const QRegularExpression mutation(uR"(\.(sort|reverse|pop|shift|push|unshift|splice)$)"_s);
        const QStringList names =
            node.kind == ScriptNode::Kind::Unknown ? node.text.split(u' ') : QStringList();
        // A return in a callback leaves only that.
        m_mayHaveReturned |= names.value(0) == u"return";
        for (const QString &name : names)
            m_scope.doubt(name);
        const QString target = node.parts.empty() ? QString() : node.parts[0].dotted();
        if (node.kind == ScriptNode::Kind::Binary || target.contains(mutation))
            m_scope.bind(target.section(u'.', 0, 0), {});
    }

    void readChoice(const ScriptNode &node, Takes takes)
    {
        const Meaning condition = m_scope.meaningOf(node.parts[0]);
        const bool isAsserted = !condition.checks.isEmpty()
                                && std::ranges::all_of(condition.checks, [this](const QString &check) {
                                       return m_lines.contains(check);
                                   });
        const bool hasElse = node.parts.size() > 2;
        // A capture that finds nothing fails its request, so the user learns of it.
        const Takes otherwise = condition.isKnown() && !hasElse ? Takes::Captures : Takes::Nothing;
        read(node.parts[1], isAsserted ? takes : std::max(takes, otherwise));
        if (hasElse)
            read(node.parts[2], Takes::Nothing);
    }

    bool readStatement(const ScriptNode &node, Takes takes)
    {
        static const QRegularExpression setter(
            uR"(\A(pm\.(environment|globals|variables|collectionVariables)\.set|postman\.set(Environment|Global)Variable)\z)"_s);
        if (node.kind == ScriptNode::Kind::Binary
            && (node.text == u"=" || node.text == u"var" || node.text == u"let"))
            return readAssignment(node, takes);
        const QString function = node.kind == ScriptNode::Kind::Call ? node.parts[0].dotted() : QString();
        if (function == u"pm.test" && node.parts.size() == 3) {
            const QScopedValueRollback function(m_functionShadows, {});
            const QScopedValueRollback returned(m_mayHaveReturned);
            read(node.parts[2], takes);
            restore(m_functionShadows);
            return true;
        }
        if (function.contains(setter) && node.parts.size() == 3) {
            m_scope.noteCapture(node.parts[1].literalText());
            return takes != Takes::Nothing && addCapture(node.parts[1], m_scope.meaningOf(node.parts[2]));
        }
        return takes == Takes::All && addChecks(m_scope.assertionIn(node));
    }

    bool readAssignment(const ScriptNode &node, Takes takes)
    {
        const QString name = ScriptScope::nameIn(node.parts[0]);
        Meaning meaning = takes == Takes::Nothing ? Meaning() : m_scope.meaningOf(node.parts[1]);
        if (name.isEmpty())
            return false;
        if (!name.startsWith(u"tests.")) {
            const Meaning before = m_scope.bind(name, meaning);
            if (node.text != u"=")
                (node.text == u"let" ? m_blockShadows : m_functionShadows).append({name, before});
            return meaning.isKnown();
        }
        if (meaning.text.startsWith(u"header "))
            meaning = Meaning::of(meaning.text + u" exists"_s);
        m_scope.bind(name, meaning);
        return takes == Takes::All && addChecks(meaning);
    }

    bool addChecks(const Meaning &meaning)
    {
        static const QRegularExpression variable(uR"(\{\{[^{}]+\}\})"_s);
        const auto isValid = [](QString check) {
            return Check::parse(check.replace(variable, u"1"_s), Check::Kind::Expect).has_value();
        };
        if (meaning.kind != Meaning::Kind::Condition || !std::ranges::all_of(meaning.checks, isValid))
            return false;
        for (const QString &check : meaning.checks)
            add({CheckLine::Kind::Expect, check});
        return true;
    }

    bool addCapture(const ScriptNode &name, const Meaning &value)
    {
        static const QRegularExpression plain(uR"(\A[A-Za-z_][\w.-]*\z)"_s);
        if (!name.literalText().contains(plain) || value.kind != Meaning::Kind::Subject)
            return false;
        add({CheckLine::Kind::Capture, u"%1 = %2"_s.arg(name.literalText(), value.text)});
        return true;
    }

    void add(const CheckLine &line)
    {
        if (!m_lines.contains(line.text))
            translated.checks.append(line);
        m_lines.insert(line.text);
    }

    ScriptScope m_scope;
    Shadows m_blockShadows;
    Shadows m_functionShadows;
    bool m_mayHaveReturned = false;
    QSet<QString> m_lines;
};

} // namespace

TranslatedScript translateTests(const QString &source)
{
    TestTranslator translator;
    translator.read(parseScript(source), TestTranslator::Takes::All);
    return translator.translated;
}

} // namespace redial
