/* PostgreSQL's client library, which is loaded when it is first used. It brings Kerberos, LDAP and
 * GnuTLS with it, which a server on SQLite and the offline commands have no use for. Linked, they
 * would take a third of the time that skepd needs to start, and a fifth of its idle memory. */
#ifndef SKEP_STORE_LIBPQ_H
#define SKEP_STORE_LIBPQ_H

#include <libpq-fe.h>

/* clang-format off */
#define LIBPQ_FUNCTIONS(X)                                                                        \
    X(PQclear) X(PQconnectdbParams) X(PQconninfoFree) X(PQconninfoParse) X(PQconsumeInput)        \
    X(PQenterPipelineMode) X(PQerrorMessage) X(PQfinish) X(PQflush) X(PQfname) X(PQftype)         \
    X(PQgetisnull) X(PQgetlength) X(PQgetResult) X(PQgetvalue) X(PQisBusy) X(PQnfields)           \
    X(PQntuples) X(PQparameterStatus) X(PQpipelineSync) X(PQresultErrorField) X(PQresultStatus)   \
    X(PQsendPrepare) X(PQsendQueryParams) X(PQsendQueryPrepared) X(PQserverVersion)               \
    X(PQsetnonblocking) X(PQsetNoticeProcessor) X(PQsocket) X(PQstatus)
/* clang-format on */

typedef struct Libpq {
#define MEMBER(name) __typeof__(name) *(name);
    LIBPQ_FUNCTIONS(MEMBER)
#undef MEMBER
} Libpq;

/* For any thread. Without the library it ends the program, as the dynamic linker would have. */
const Libpq *libpq(void);

#endif
