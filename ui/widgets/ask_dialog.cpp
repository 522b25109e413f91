#include "ui/widgets/ask_dialog.h"

#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>

namespace redial::ui {
namespace {

QLineEdit *addQuestion(QVBoxLayout &column, const Question &question)
{
    auto *label = new TextLabel(question.label, Tone::Neutral);
    label->setWordWrap(true);
    QLineEdit *field = makeCodeField(question.label);
    field->setText(question.initial);
    field->setEchoMode(question.isSecret ? QLineEdit::Password : QLineEdit::Normal);
    column.addLayout(makeColumn({label, field}, space::Tight));
    return field;
}

std::pair<QDialog *, QVBoxLayout *> makeDialog(QWidget *parent, const QString &title)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);

    auto *heading = new TextLabel(title);
    heading->setFont(headingFont());
    heading->setWordWrap(true);
    QVBoxLayout *column = makeColumn({heading}, space::Medium);
    column->setContentsMargins(space::Large, space::Large, space::Large, space::Large);
    column->addStrut(380);
    column->setSizeConstraint(QLayout::SetFixedSize);
    dialog->setLayout(column);
    return {dialog, column};
}

} // namespace

void askFor(QWidget *parent, const QString &title, const QString &acceptTitle,
            const QList<Question> &questions, std::function<QString(const QStringList &answers)> accept)
{
    const auto [dialog, column] = makeDialog(parent, title);
    QList<QLineEdit *> fields;
    for (const Question &question : questions)
        fields.append(addQuestion(*column, question));
    auto *error = new TextLabel({}, Tone::Error);
    error->setWordWrap(true);
    column->addWidget(error);
    error->hide();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    column->addWidget(buttons);
    QPushButton *acceptButton = buttons->addButton(acceptTitle, QDialogButtonBox::AcceptRole);
    acceptButton->setDefault(true);
    FlatStyle::setPrimary(*acceptButton, true);

    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog,
                     [dialog = dialog, fields, error, accept = std::move(accept)] {
                         QStringList answers;
                         for (const QLineEdit *field : fields)
                             answers.append(field->text());
                         // Accepting may close the page that owns the dialog.
                         const QPointer<QDialog> alive(dialog);
                         const QString problem = accept(answers);
                         if (alive && problem.isEmpty())
                             dialog->accept();
                         else if (alive)
                             error->showText(problem);
                     });
    dialog->open();
    if (!fields.isEmpty())
        focusSpan(*fields.first(), 0, fields.first()->text().size());
}

void tell(QWidget *parent, const QString &title, const QStringList &paragraphs)
{
    const auto [dialog, column] = makeDialog(parent, title);
    for (const QString &paragraph : paragraphs) {
        auto *label = new TextLabel(paragraph);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
    }
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace redial::ui
