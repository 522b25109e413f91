#include "ui/requests/body_editor.h"

#include "core/base/text.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/path_field.h"

#include <QAbstractButton>
#include <QButtonGroup>
#include <QStackedWidget>

namespace redial::ui {

namespace {

/// As a GraphQL query does, which is sent as JSON and is not written as it.
bool startsWithWord(const QByteArray &text)
{
    return QChar::isLetter(static_cast<uchar>(text.trimmed().append(' ').front()));
}

} // namespace

BodyEditor::BodyEditor(VariableSource &variables)
    : m_kinds(new QButtonGroup(this)), m_pages(new QStackedWidget),
      m_nothing(makeEmptyNote(tr("No body. Choose a kind above to add one."))),
      m_text(new CodeEditor(tr("Request body"))), m_fields(new FieldModel(this)),
      m_table(new FormTable(tr("Form fields"), m_fields)),
      m_file(new PathField(tr("Body file"), tr("Sent from disk, whatever its size")))
{
    // In the order of BodyKind.
    QWidget *kinds =
        makeChoices(*m_kinds, {tr("None"), tr("JSON"), tr("Text"), tr("Form"), tr("Multipart"), tr("File")});
    m_text->setAccessibleDescription(tr("Ctrl+Tab leaves the editor"));
    m_text->setVariables(&variables);
    m_table->setVariables(&variables);
    m_pages->addWidget(m_nothing);
    m_pages->addWidget(m_text);
    m_pages->addWidget(wrap(makeColumn({m_table}), {space::Small, 0, space::Small, 0}));
    m_pages->addWidget(wrap(makeColumn({m_file, nullptr}), {space::Large, space::Tight, space::Large, 0}));
    setLayout(
        makeColumn({wrap(makeRow({kinds, nullptr}), {space::Large, space::Tight, space::Small, space::Tight}),
                    m_pages}));

    connect(m_kinds, &QButtonGroup::idClicked, this, &BodyEditor::showKind);
    connect(m_text, &CodeEditor::textChanged, this, &BodyEditor::changed);
    connect(m_text, &CodeEditor::pasteRefused, this, [this] {
        emit failed(
            tr("Nothing was pasted: the editor holds %1, in lines of up to %2. Save the body as a file, and "
               "choose File.")
                .arg(describeSize(CodeEditor::LargestEditable), describeSize(CodeEditor::LongestPastedLine)));
    });
    connect(m_fields, &FieldModel::edited, this, &BodyEditor::changed);
    connect(m_file, &PathField::changed, this, &BodyEditor::changed);
    connect(m_table, &FormTable::clicked, this, &BodyEditor::offerFileChooser);
}

BodySpec BodyEditor::body() const
{
    BodySpec body{kind()};
    if (body.kind == BodyKind::Json || body.kind == BodyKind::Text)
        body.text = m_text->bytes();
    else if (body.kind == BodyKind::Form || body.kind == BodyKind::Multipart)
        body.fields = m_fields->fields();
    else if (body.kind == BodyKind::File)
        body.path = m_file->path();
    return body;
}

void BodyEditor::setBody(const BodySpec &body)
{
    const QSignalBlocker quiet(this);
    m_kinds->button(static_cast<int>(body.kind))->setChecked(true);
    if (m_text->bytes() != body.text)
        m_text->setText(QString::fromUtf8(body.text));
    m_fields->setFields(body.fields);
    m_file->setPath(body.path);
    showKind();
}

BodyKind BodyEditor::kind() const
{
    return static_cast<BodyKind>(m_kinds->checkedId());
}

void BodyEditor::showKind()
{
    switch (kind()) {
    case BodyKind::None: m_pages->setCurrentWidget(m_nothing); break;
    case BodyKind::Json:
    case BodyKind::Text:
        m_text->setLanguage(kind() == BodyKind::Json && !startsWithWord(m_text->bytesBetween(0, 64))
                                ? CodeEditor::Language::Json
                                : CodeEditor::Language::Plain);
        m_pages->setCurrentWidget(m_text);
        break;
    case BodyKind::Form:
    case BodyKind::Multipart:
        m_table->setColumnHidden(FieldModel::IsFile, kind() == BodyKind::Form);
        m_pages->setCurrentWidget(m_table->parentWidget());
        break;
    case BodyKind::File: m_pages->setCurrentWidget(m_file->parentWidget()); break;
    }
    emit changed();
}

void BodyEditor::offerFileChooser(const QModelIndex &index)
{
    const Field field = m_fields->fields().value(index.row());
    if (index.column() != FieldModel::IsFile || !field.isFile || !field.value.isEmpty())
        return;
    const QPersistentModelIndex value = index.siblingAtColumn(FieldModel::Value);
    chooseFileToOpen(this, tr("File to send"),
                     [this, value](const QString &path) { m_fields->setData(value, path, Qt::EditRole); });
}

} // namespace redial::ui
