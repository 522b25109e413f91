#pragma once

#include "core/execution/session.h"
#include "core/exporters/code_text.h"
#include "core/exporters/retry_rules.h"

#include <QDir>

namespace redial {

/// A request and its policy, with no secret in it, for any language to write.
struct CodeRequest {
    /// Paths are given from `base`.
    static Result<CodeRequest, SendProblem> of(Session &session, const SharedSource &source, qsizetype index,
                                               const QDir &base);

    struct Header {
        QString name;
        CodeText value;
    };

    QString title;
    QString method;
    CodeText url;
    /// One for each name, with a token or a key among them.
    QList<Header> headers;
    CodeText body;
    /// Basic, Digest, AwsV4 or None.
    AuthKind auth = AuthKind::None;
    CodeText user;
    CodeText password;
    /// `region:service`, as far as they are given.
    CodeText awsScope;

    bool followsRedirects = true;
    bool verifiesTls = true;
    QString authoritiesPath;
    QString certificatePath;
    QString keyPath;
    CodeText keyPassword;
    CodeText proxy;

    RetryRules rules;
    QStringList environment;
    QList<GeneratedValue> generated;
    /// What the targets do not carry over, beyond the gaps of their own.
    QStringList gaps;

    bool hasFiles() const { return std::ranges::contains(body, CodePart::Kind::File, &CodePart::kind); }
    /// The lines of the comment at the top, with what this target does not carry over.
    QStringList preface(const QStringList &ownGaps) const;
};

} // namespace redial
