from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Access(_message.Message):
    __slots__ = ("scope",)
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    scope: str
    def __init__(self, scope: _Optional[str] = ...) -> None: ...

class AccessRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class AddDocumentsRequest(_message.Message):
    __slots__ = ("collection", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "memory", "scheduler", "documents", "files", "replace", "create", "force", "clear_metadata")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    CREATE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    CLEAR_METADATA_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    memory: str
    scheduler: str
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    replace: bool
    create: bool
    force: bool
    clear_metadata: bool
    def __init__(self, collection: _Optional[str] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., replace: _Optional[bool] = ..., create: _Optional[bool] = ..., force: _Optional[bool] = ..., clear_metadata: _Optional[bool] = ...) -> None: ...

class AddPageImagesRequest(_message.Message):
    __slots__ = ("edition", "files", "witness", "page")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    edition: str
    files: _containers.RepeatedCompositeFieldContainer[File]
    witness: str
    page: int
    def __init__(self, edition: _Optional[str] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., witness: _Optional[str] = ..., page: _Optional[int] = ...) -> None: ...

class AddedPageImages(_message.Message):
    __slots__ = ("witness", "pages")
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    witness: str
    pages: int
    def __init__(self, witness: _Optional[str] = ..., pages: _Optional[int] = ...) -> None: ...

class AddedText(_message.Message):
    __slots__ = ("mend", "word", "text", "kind", "level")
    MEND_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    mend: int
    word: int
    text: str
    kind: str
    level: int
    def __init__(self, mend: _Optional[int] = ..., word: _Optional[int] = ..., text: _Optional[str] = ..., kind: _Optional[str] = ..., level: _Optional[int] = ...) -> None: ...

class AlignMatchRequest(_message.Message):
    __slots__ = ("collection", "gold", "possible", "profile", "equivalences", "method", "match", "mismatch", "gap", "min_score", "translations", "vectors", "alpha", "languages", "own_languages", "confusables", "correct", "corrected_text", "corrected_format", "export", "passage", "text")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    GOLD_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    MISMATCH_FIELD_NUMBER: _ClassVar[int]
    GAP_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    VECTORS_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    OWN_LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    CONFUSABLES_FIELD_NUMBER: _ClassVar[int]
    CORRECT_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_TEXT_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FORMAT_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    gold: _containers.RepeatedCompositeFieldContainer[KnownLink]
    possible: _containers.RepeatedCompositeFieldContainer[KnownLink]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    method: str
    match: float
    mismatch: float
    gap: float
    min_score: float
    translations: bool
    vectors: str
    alpha: float
    languages: _containers.RepeatedScalarFieldContainer[str]
    own_languages: _containers.RepeatedCompositeFieldContainer[Language]
    confusables: _containers.RepeatedScalarFieldContainer[str]
    correct: str
    corrected_text: bool
    corrected_format: str
    export: str
    passage: Match
    text: str
    def __init__(self, collection: _Optional[str] = ..., gold: _Optional[_Iterable[_Union[KnownLink, _Mapping]]] = ..., possible: _Optional[_Iterable[_Union[KnownLink, _Mapping]]] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., method: _Optional[str] = ..., match: _Optional[float] = ..., mismatch: _Optional[float] = ..., gap: _Optional[float] = ..., min_score: _Optional[float] = ..., translations: _Optional[bool] = ..., vectors: _Optional[str] = ..., alpha: _Optional[float] = ..., languages: _Optional[_Iterable[str]] = ..., own_languages: _Optional[_Iterable[_Union[Language, _Mapping]]] = ..., confusables: _Optional[_Iterable[str]] = ..., correct: _Optional[str] = ..., corrected_text: _Optional[bool] = ..., corrected_format: _Optional[str] = ..., export: _Optional[str] = ..., passage: _Optional[_Union[Match, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class AlignPairsRequest(_message.Message):
    __slots__ = ("profile", "equivalences", "method", "match", "mismatch", "gap", "min_score", "translations", "vectors", "alpha", "languages", "own_languages", "confusables", "correct", "corrected_text", "corrected_format", "export", "pairs")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    MISMATCH_FIELD_NUMBER: _ClassVar[int]
    GAP_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    VECTORS_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    OWN_LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    CONFUSABLES_FIELD_NUMBER: _ClassVar[int]
    CORRECT_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_TEXT_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FORMAT_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    method: str
    match: float
    mismatch: float
    gap: float
    min_score: float
    translations: bool
    vectors: str
    alpha: float
    languages: _containers.RepeatedScalarFieldContainer[str]
    own_languages: _containers.RepeatedCompositeFieldContainer[Language]
    confusables: _containers.RepeatedScalarFieldContainer[str]
    correct: str
    corrected_text: bool
    corrected_format: str
    export: str
    pairs: _containers.RepeatedCompositeFieldContainer[WordPair]
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., method: _Optional[str] = ..., match: _Optional[float] = ..., mismatch: _Optional[float] = ..., gap: _Optional[float] = ..., min_score: _Optional[float] = ..., translations: _Optional[bool] = ..., vectors: _Optional[str] = ..., alpha: _Optional[float] = ..., languages: _Optional[_Iterable[str]] = ..., own_languages: _Optional[_Iterable[_Union[Language, _Mapping]]] = ..., confusables: _Optional[_Iterable[str]] = ..., correct: _Optional[str] = ..., corrected_text: _Optional[bool] = ..., corrected_format: _Optional[str] = ..., export: _Optional[str] = ..., pairs: _Optional[_Iterable[_Union[WordPair, _Mapping]]] = ...) -> None: ...

class AlignRequest(_message.Message):
    __slots__ = ("gold", "possible", "id", "a", "b", "passage", "layout", "profile", "equivalences", "method", "match", "mismatch", "gap", "min_score", "translations", "vectors", "alpha", "languages", "own_languages", "confusables", "correct", "corrected_text", "corrected_format", "export")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    GOLD_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    MISMATCH_FIELD_NUMBER: _ClassVar[int]
    GAP_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    VECTORS_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    OWN_LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    CONFUSABLES_FIELD_NUMBER: _ClassVar[int]
    CORRECT_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_TEXT_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FORMAT_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    gold: _containers.RepeatedCompositeFieldContainer[KnownLink]
    possible: _containers.RepeatedCompositeFieldContainer[KnownLink]
    id: str
    a: str
    b: str
    passage: Match
    layout: Layout
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    method: str
    match: float
    mismatch: float
    gap: float
    min_score: float
    translations: bool
    vectors: str
    alpha: float
    languages: _containers.RepeatedScalarFieldContainer[str]
    own_languages: _containers.RepeatedCompositeFieldContainer[Language]
    confusables: _containers.RepeatedScalarFieldContainer[str]
    correct: str
    corrected_text: bool
    corrected_format: str
    export: str
    def __init__(self, gold: _Optional[_Iterable[_Union[KnownLink, _Mapping]]] = ..., possible: _Optional[_Iterable[_Union[KnownLink, _Mapping]]] = ..., id: _Optional[str] = ..., a: _Optional[str] = ..., b: _Optional[str] = ..., passage: _Optional[_Union[Match, _Mapping]] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., method: _Optional[str] = ..., match: _Optional[float] = ..., mismatch: _Optional[float] = ..., gap: _Optional[float] = ..., min_score: _Optional[float] = ..., translations: _Optional[bool] = ..., vectors: _Optional[str] = ..., alpha: _Optional[float] = ..., languages: _Optional[_Iterable[str]] = ..., own_languages: _Optional[_Iterable[_Union[Language, _Mapping]]] = ..., confusables: _Optional[_Iterable[str]] = ..., correct: _Optional[str] = ..., corrected_text: _Optional[bool] = ..., corrected_format: _Optional[str] = ..., export: _Optional[str] = ...) -> None: ...

class ApiKey(_message.Message):
    __slots__ = ("id", "name", "scope", "collections", "rate", "created", "expires", "revoked")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    COLLECTIONS_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_FIELD_NUMBER: _ClassVar[int]
    REVOKED_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    scope: str
    collections: _containers.RepeatedScalarFieldContainer[str]
    rate: float
    created: str
    expires: str
    revoked: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., scope: _Optional[str] = ..., collections: _Optional[_Iterable[str]] = ..., rate: _Optional[float] = ..., created: _Optional[str] = ..., expires: _Optional[str] = ..., revoked: _Optional[str] = ...) -> None: ...

class Assignment(_message.Message):
    __slots__ = ("id", "cluster", "certainty")
    ID_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    CERTAINTY_FIELD_NUMBER: _ClassVar[int]
    id: str
    cluster: int
    certainty: float
    def __init__(self, id: _Optional[str] = ..., cluster: _Optional[int] = ..., certainty: _Optional[float] = ...) -> None: ...

class BatchCheck(_message.Message):
    __slots__ = ("reading", "checks")
    READING_FIELD_NUMBER: _ClassVar[int]
    CHECKS_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    checks: _containers.RepeatedCompositeFieldContainer[DepositCheck]
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., checks: _Optional[_Iterable[_Union[DepositCheck, _Mapping]]] = ...) -> None: ...

class BatchCheckRequest(_message.Message):
    __slots__ = ("collection", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "series", "language", "date_from", "date_to", "where", "exclude_self", "exclude", "copies", "paraphrase", "texts", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "documents", "files", "unreadable")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_SELF_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    PARAPHRASE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    exclude_self: bool
    exclude: _containers.RepeatedScalarFieldContainer[str]
    copies: int
    paraphrase: bool
    texts: bool
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    unreadable: _containers.RepeatedCompositeFieldContainer[UnreadableFile]
    def __init__(self, collection: _Optional[str] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., exclude_self: _Optional[bool] = ..., exclude: _Optional[_Iterable[str]] = ..., copies: _Optional[int] = ..., paraphrase: _Optional[bool] = ..., texts: _Optional[bool] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., unreadable: _Optional[_Iterable[_Union[UnreadableFile, _Mapping]]] = ...) -> None: ...

class BestTextReply(_message.Message):
    __slots__ = ("text",)
    TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    def __init__(self, text: _Optional[str] = ...) -> None: ...

class BestTextRequest(_message.Message):
    __slots__ = ("texts",)
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, texts: _Optional[_Iterable[str]] = ...) -> None: ...

class BlockPage(_message.Message):
    __slots__ = ("next_page_token", "build", "blocks")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    build: int
    blocks: _containers.RepeatedCompositeFieldContainer[EditionBlock]
    def __init__(self, next_page_token: _Optional[str] = ..., build: _Optional[int] = ..., blocks: _Optional[_Iterable[_Union[EditionBlock, _Mapping]]] = ...) -> None: ...

class Box(_message.Message):
    __slots__ = ("x", "y", "width", "height")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    width: int
    height: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class Certificate(_message.Message):
    __slots__ = ("certified_by", "credential", "report", "conforms_to", "date")
    CERTIFIED_BY_FIELD_NUMBER: _ClassVar[int]
    CREDENTIAL_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    CONFORMS_TO_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    certified_by: str
    credential: str
    report: str
    conforms_to: str
    date: str
    def __init__(self, certified_by: _Optional[str] = ..., credential: _Optional[str] = ..., report: _Optional[str] = ..., conforms_to: _Optional[str] = ..., date: _Optional[str] = ...) -> None: ...

class Certification(_message.Message):
    __slots__ = ("certificate", "lapsed", "remaining", "vouches_for")
    CERTIFICATE_FIELD_NUMBER: _ClassVar[int]
    LAPSED_FIELD_NUMBER: _ClassVar[int]
    REMAINING_FIELD_NUMBER: _ClassVar[int]
    VOUCHES_FOR_FIELD_NUMBER: _ClassVar[int]
    certificate: Certificate
    lapsed: bool
    remaining: _containers.RepeatedCompositeFieldContainer[RemainingWork]
    vouches_for: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, certificate: _Optional[_Union[Certificate, _Mapping]] = ..., lapsed: _Optional[bool] = ..., remaining: _Optional[_Iterable[_Union[RemainingWork, _Mapping]]] = ..., vouches_for: _Optional[_Iterable[str]] = ...) -> None: ...

class CertifyEditionRequest(_message.Message):
    __slots__ = ("edition", "certified_by", "credential", "report", "wcag", "level", "build")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    CERTIFIED_BY_FIELD_NUMBER: _ClassVar[int]
    CREDENTIAL_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    WCAG_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    edition: str
    certified_by: str
    credential: str
    report: str
    wcag: str
    level: str
    build: int
    def __init__(self, edition: _Optional[str] = ..., certified_by: _Optional[str] = ..., credential: _Optional[str] = ..., report: _Optional[str] = ..., wcag: _Optional[str] = ..., level: _Optional[str] = ..., build: _Optional[int] = ...) -> None: ...

class Chapter(_message.Message):
    __slots__ = ("title", "level", "word")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    title: str
    level: int
    word: int
    def __init__(self, title: _Optional[str] = ..., level: _Optional[int] = ..., word: _Optional[int] = ...) -> None: ...

class CheckReport(_message.Message):
    __slots__ = ("collection", "created", "check", "text", "pages", "links", "id", "dismissals", "first_coverage", "gone")
    class LinksEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    CHECK_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    DISMISSALS_FIELD_NUMBER: _ClassVar[int]
    FIRST_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    created: str
    check: DepositCheck
    text: str
    pages: _containers.RepeatedCompositeFieldContainer[Place]
    links: _containers.ScalarMap[str, str]
    id: str
    dismissals: _containers.RepeatedCompositeFieldContainer[Dismissal]
    first_coverage: float
    gone: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, collection: _Optional[str] = ..., created: _Optional[str] = ..., check: _Optional[_Union[DepositCheck, _Mapping]] = ..., text: _Optional[str] = ..., pages: _Optional[_Iterable[_Union[Place, _Mapping]]] = ..., links: _Optional[_Mapping[str, str]] = ..., id: _Optional[str] = ..., dismissals: _Optional[_Iterable[_Union[Dismissal, _Mapping]]] = ..., first_coverage: _Optional[float] = ..., gone: _Optional[_Iterable[str]] = ...) -> None: ...

class CheckReports(_message.Message):
    __slots__ = ("reports",)
    REPORTS_FIELD_NUMBER: _ClassVar[int]
    reports: _containers.RepeatedCompositeFieldContainer[CheckReport]
    def __init__(self, reports: _Optional[_Iterable[_Union[CheckReport, _Mapping]]] = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ("collection", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "series", "language", "date_from", "date_to", "where", "exclude_self", "exclude", "copies", "paraphrase", "texts", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "text", "files", "id", "layout", "authors")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_SELF_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    PARAPHRASE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    AUTHORS_FIELD_NUMBER: _ClassVar[int]
    collection: str
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    exclude_self: bool
    exclude: _containers.RepeatedScalarFieldContainer[str]
    copies: int
    paraphrase: bool
    texts: bool
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    text: str
    files: _containers.RepeatedCompositeFieldContainer[File]
    id: str
    layout: Layout
    authors: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, collection: _Optional[str] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., exclude_self: _Optional[bool] = ..., exclude: _Optional[_Iterable[str]] = ..., copies: _Optional[int] = ..., paraphrase: _Optional[bool] = ..., texts: _Optional[bool] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., text: _Optional[str] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., id: _Optional[str] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ..., authors: _Optional[_Iterable[str]] = ...) -> None: ...

class Cluster(_message.Message):
    __slots__ = ("id", "size", "certainty", "representative", "text", "spread", "members")
    ID_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    CERTAINTY_FIELD_NUMBER: _ClassVar[int]
    REPRESENTATIVE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SPREAD_FIELD_NUMBER: _ClassVar[int]
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    id: int
    size: int
    certainty: float
    representative: str
    text: str
    spread: ClusterSpread
    members: _containers.RepeatedCompositeFieldContainer[ClusterMember]
    def __init__(self, id: _Optional[int] = ..., size: _Optional[int] = ..., certainty: _Optional[float] = ..., representative: _Optional[str] = ..., text: _Optional[str] = ..., spread: _Optional[_Union[ClusterSpread, _Mapping]] = ..., members: _Optional[_Iterable[_Union[ClusterMember, _Mapping]]] = ...) -> None: ...

class ClusterCollectionRequest(_message.Message):
    __slots__ = ("collection", "profile", "equivalences", "memory", "scheduler", "method", "measure", "keep_case", "keep_diacritics", "keep_punctuation", "unit", "shingle", "threshold", "truth", "meaning", "series", "language", "date_from", "date_to", "where")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MEASURE_FIELD_NUMBER: _ClassVar[int]
    KEEP_CASE_FIELD_NUMBER: _ClassVar[int]
    KEEP_DIACRITICS_FIELD_NUMBER: _ClassVar[int]
    KEEP_PUNCTUATION_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    SHINGLE_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    TRUTH_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    memory: str
    scheduler: str
    method: str
    measure: str
    keep_case: bool
    keep_diacritics: bool
    keep_punctuation: bool
    unit: str
    shingle: int
    threshold: float
    truth: str
    meaning: bool
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    def __init__(self, collection: _Optional[str] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ..., method: _Optional[str] = ..., measure: _Optional[str] = ..., keep_case: _Optional[bool] = ..., keep_diacritics: _Optional[bool] = ..., keep_punctuation: _Optional[bool] = ..., unit: _Optional[str] = ..., shingle: _Optional[int] = ..., threshold: _Optional[float] = ..., truth: _Optional[str] = ..., meaning: _Optional[bool] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ...) -> None: ...

class ClusterDetail(_message.Message):
    __slots__ = ("next_page_token", "job", "cluster", "edges")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    job: str
    cluster: Cluster
    edges: _containers.RepeatedCompositeFieldContainer[ClusterEdge]
    def __init__(self, next_page_token: _Optional[str] = ..., job: _Optional[str] = ..., cluster: _Optional[_Union[Cluster, _Mapping]] = ..., edges: _Optional[_Iterable[_Union[ClusterEdge, _Mapping]]] = ...) -> None: ...

class ClusterEdge(_message.Message):
    __slots__ = ("source", "target", "similarity")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    source: str
    target: str
    similarity: float
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., similarity: _Optional[float] = ...) -> None: ...

class ClusterMember(_message.Message):
    __slots__ = ("id", "cluster", "text", "certainty", "similarity", "nearest_similarity", "document", "start", "end", "metadata_json", "differences", "nearest")
    ID_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    CERTAINTY_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    NEAREST_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    METADATA_JSON_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCES_FIELD_NUMBER: _ClassVar[int]
    NEAREST_FIELD_NUMBER: _ClassVar[int]
    id: str
    cluster: int
    text: str
    certainty: float
    similarity: float
    nearest_similarity: float
    document: str
    start: int
    end: int
    metadata_json: str
    differences: _containers.RepeatedCompositeFieldContainer[Difference]
    nearest: str
    def __init__(self, id: _Optional[str] = ..., cluster: _Optional[int] = ..., text: _Optional[str] = ..., certainty: _Optional[float] = ..., similarity: _Optional[float] = ..., nearest_similarity: _Optional[float] = ..., document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., metadata_json: _Optional[str] = ..., differences: _Optional[_Iterable[_Union[Difference, _Mapping]]] = ..., nearest: _Optional[str] = ...) -> None: ...

class ClusterPage(_message.Message):
    __slots__ = ("next_page_token", "job", "outdated", "clusters", "total")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    OUTDATED_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    job: str
    outdated: bool
    clusters: _containers.RepeatedCompositeFieldContainer[Cluster]
    total: int
    def __init__(self, next_page_token: _Optional[str] = ..., job: _Optional[str] = ..., outdated: _Optional[bool] = ..., clusters: _Optional[_Iterable[_Union[Cluster, _Mapping]]] = ..., total: _Optional[int] = ...) -> None: ...

class ClusterReply(_message.Message):
    __slots__ = ("reading", "summary", "assignments", "clusters", "export")
    READING_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    summary: ClusterSummary
    assignments: _containers.RepeatedCompositeFieldContainer[Assignment]
    clusters: _containers.RepeatedCompositeFieldContainer[Cluster]
    export: File
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., summary: _Optional[_Union[ClusterSummary, _Mapping]] = ..., assignments: _Optional[_Iterable[_Union[Assignment, _Mapping]]] = ..., clusters: _Optional[_Iterable[_Union[Cluster, _Mapping]]] = ..., export: _Optional[_Union[File, _Mapping]] = ...) -> None: ...

class ClusterRequest(_message.Message):
    __slots__ = ("id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "texts", "documents", "files", "profile", "equivalences", "memory", "scheduler", "method", "measure", "keep_case", "keep_diacritics", "keep_punctuation", "unit", "shingle", "threshold", "truth", "meaning", "details", "limit", "export", "differences")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MEASURE_FIELD_NUMBER: _ClassVar[int]
    KEEP_CASE_FIELD_NUMBER: _ClassVar[int]
    KEEP_DIACRITICS_FIELD_NUMBER: _ClassVar[int]
    KEEP_PUNCTUATION_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    SHINGLE_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    TRUTH_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCES_FIELD_NUMBER: _ClassVar[int]
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    texts: _containers.RepeatedScalarFieldContainer[str]
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    memory: str
    scheduler: str
    method: str
    measure: str
    keep_case: bool
    keep_diacritics: bool
    keep_punctuation: bool
    unit: str
    shingle: int
    threshold: float
    truth: str
    meaning: bool
    details: bool
    limit: int
    export: str
    differences: bool
    def __init__(self, id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., texts: _Optional[_Iterable[str]] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ..., method: _Optional[str] = ..., measure: _Optional[str] = ..., keep_case: _Optional[bool] = ..., keep_diacritics: _Optional[bool] = ..., keep_punctuation: _Optional[bool] = ..., unit: _Optional[str] = ..., shingle: _Optional[int] = ..., threshold: _Optional[float] = ..., truth: _Optional[str] = ..., meaning: _Optional[bool] = ..., details: _Optional[bool] = ..., limit: _Optional[int] = ..., export: _Optional[str] = ..., differences: _Optional[bool] = ...) -> None: ...

class ClusterScores(_message.Message):
    __slots__ = ("ari", "v_measure", "homogeneity", "completeness", "purity", "group_purity", "overclustering", "texts", "groups")
    ARI_FIELD_NUMBER: _ClassVar[int]
    V_MEASURE_FIELD_NUMBER: _ClassVar[int]
    HOMOGENEITY_FIELD_NUMBER: _ClassVar[int]
    COMPLETENESS_FIELD_NUMBER: _ClassVar[int]
    PURITY_FIELD_NUMBER: _ClassVar[int]
    GROUP_PURITY_FIELD_NUMBER: _ClassVar[int]
    OVERCLUSTERING_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    ari: float
    v_measure: float
    homogeneity: float
    completeness: float
    purity: float
    group_purity: float
    overclustering: float
    texts: int
    groups: int
    def __init__(self, ari: _Optional[float] = ..., v_measure: _Optional[float] = ..., homogeneity: _Optional[float] = ..., completeness: _Optional[float] = ..., purity: _Optional[float] = ..., group_purity: _Optional[float] = ..., overclustering: _Optional[float] = ..., texts: _Optional[int] = ..., groups: _Optional[int] = ...) -> None: ...

class ClusterSpread(_message.Message):
    __slots__ = ("years", "fields", "first_date", "last_date")
    YEARS_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    FIRST_DATE_FIELD_NUMBER: _ClassVar[int]
    LAST_DATE_FIELD_NUMBER: _ClassVar[int]
    years: _containers.RepeatedCompositeFieldContainer[ValueCount]
    fields: _containers.RepeatedCompositeFieldContainer[FieldSpread]
    first_date: str
    last_date: str
    def __init__(self, years: _Optional[_Iterable[_Union[ValueCount, _Mapping]]] = ..., fields: _Optional[_Iterable[_Union[FieldSpread, _Mapping]]] = ..., first_date: _Optional[str] = ..., last_date: _Optional[str] = ...) -> None: ...

class ClusterSummary(_message.Message):
    __slots__ = ("texts", "clusters", "lone", "blank", "largest", "scores")
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    LONE_FIELD_NUMBER: _ClassVar[int]
    BLANK_FIELD_NUMBER: _ClassVar[int]
    LARGEST_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    texts: int
    clusters: int
    lone: int
    blank: int
    largest: int
    scores: ClusterScores
    def __init__(self, texts: _Optional[int] = ..., clusters: _Optional[int] = ..., lone: _Optional[int] = ..., blank: _Optional[int] = ..., largest: _Optional[int] = ..., scores: _Optional[_Union[ClusterScores, _Mapping]] = ...) -> None: ...

class Collection(_message.Message):
    __slots__ = ("profile", "equivalences", "review_coverage", "review_with_quotations", "review_letters", "review_unread", "translations", "meaning", "name", "description", "documents", "characters", "created", "revision")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    REVIEW_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    REVIEW_WITH_QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_LETTERS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_UNREAD_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    review_coverage: float
    review_with_quotations: float
    review_letters: int
    review_unread: float
    translations: bool
    meaning: bool
    name: str
    description: str
    documents: int
    characters: int
    created: str
    revision: int
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., review_coverage: _Optional[float] = ..., review_with_quotations: _Optional[float] = ..., review_letters: _Optional[int] = ..., review_unread: _Optional[float] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., name: _Optional[str] = ..., description: _Optional[str] = ..., documents: _Optional[int] = ..., characters: _Optional[int] = ..., created: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class CollectionPage(_message.Message):
    __slots__ = ("next_page_token", "collections")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    COLLECTIONS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    collections: _containers.RepeatedCompositeFieldContainer[Collection]
    def __init__(self, next_page_token: _Optional[str] = ..., collections: _Optional[_Iterable[_Union[Collection, _Mapping]]] = ...) -> None: ...

class CollectionRequest(_message.Message):
    __slots__ = ("collection",)
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    collection: str
    def __init__(self, collection: _Optional[str] = ...) -> None: ...

class CompareRequest(_message.Message):
    __slots__ = ("profile", "equivalences", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "a", "b", "method")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    a: str
    b: str
    method: str
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., a: _Optional[str] = ..., b: _Optional[str] = ..., method: _Optional[str] = ...) -> None: ...

class Comparison(_message.Message):
    __slots__ = ("matches",)
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[Match]
    def __init__(self, matches: _Optional[_Iterable[_Union[Match, _Mapping]]] = ...) -> None: ...

class ConcordancePage(_message.Message):
    __slots__ = ("note", "unindexed", "next_page_token", "total", "documents", "lines")
    NOTE_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    note: str
    unindexed: int
    next_page_token: str
    total: int
    documents: int
    lines: _containers.RepeatedCompositeFieldContainer[Occurrence]
    def __init__(self, note: _Optional[str] = ..., unindexed: _Optional[int] = ..., next_page_token: _Optional[str] = ..., total: _Optional[int] = ..., documents: _Optional[int] = ..., lines: _Optional[_Iterable[_Union[Occurrence, _Mapping]]] = ...) -> None: ...

class ConcordanceRequest(_message.Message):
    __slots__ = ("collection", "q", "match_case", "series", "language", "date_from", "date_to", "where", "exact", "whole_words", "context", "page_size", "page_token")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    Q_FIELD_NUMBER: _ClassVar[int]
    MATCH_CASE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    EXACT_FIELD_NUMBER: _ClassVar[int]
    WHOLE_WORDS_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    collection: str
    q: str
    match_case: bool
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    exact: bool
    whole_words: bool
    context: int
    page_size: int
    page_token: str
    def __init__(self, collection: _Optional[str] = ..., q: _Optional[str] = ..., match_case: _Optional[bool] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., exact: _Optional[bool] = ..., whole_words: _Optional[bool] = ..., context: _Optional[int] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ConsensusReply(_message.Message):
    __slots__ = ("reading", "text", "summary", "doubts", "omissions", "blocks", "scores", "export", "structure_doubts")
    READING_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    DOUBTS_FIELD_NUMBER: _ClassVar[int]
    OMISSIONS_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    STRUCTURE_DOUBTS_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    text: str
    summary: EditionSummary
    doubts: _containers.RepeatedCompositeFieldContainer[Doubt]
    omissions: _containers.RepeatedCompositeFieldContainer[OmittedText]
    blocks: _containers.RepeatedCompositeFieldContainer[EditionBlock]
    scores: _containers.RepeatedCompositeFieldContainer[CopyScore]
    export: File
    structure_doubts: _containers.RepeatedCompositeFieldContainer[StructureDoubt]
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., text: _Optional[str] = ..., summary: _Optional[_Union[EditionSummary, _Mapping]] = ..., doubts: _Optional[_Iterable[_Union[Doubt, _Mapping]]] = ..., omissions: _Optional[_Iterable[_Union[OmittedText, _Mapping]]] = ..., blocks: _Optional[_Iterable[_Union[EditionBlock, _Mapping]]] = ..., scores: _Optional[_Iterable[_Union[CopyScore, _Mapping]]] = ..., export: _Optional[_Union[File, _Mapping]] = ..., structure_doubts: _Optional[_Iterable[_Union[StructureDoubt, _Mapping]]] = ...) -> None: ...

class ConsensusRequest(_message.Message):
    __slots__ = ("id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "texts", "documents", "files", "title", "author", "language", "pages_from", "notes_from", "method", "prefer", "doubts", "omissions", "blocks", "export", "modified", "score", "page_images")
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PAGES_FROM_FIELD_NUMBER: _ClassVar[int]
    NOTES_FROM_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PREFER_FIELD_NUMBER: _ClassVar[int]
    DOUBTS_FIELD_NUMBER: _ClassVar[int]
    OMISSIONS_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    MODIFIED_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    PAGE_IMAGES_FIELD_NUMBER: _ClassVar[int]
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    texts: _containers.RepeatedScalarFieldContainer[str]
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    title: str
    author: str
    language: str
    pages_from: str
    notes_from: str
    method: str
    prefer: str
    doubts: int
    omissions: bool
    blocks: bool
    export: str
    modified: str
    score: _containers.RepeatedCompositeFieldContainer[Document]
    page_images: _containers.RepeatedCompositeFieldContainer[PageImage]
    def __init__(self, id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., texts: _Optional[_Iterable[str]] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., title: _Optional[str] = ..., author: _Optional[str] = ..., language: _Optional[str] = ..., pages_from: _Optional[str] = ..., notes_from: _Optional[str] = ..., method: _Optional[str] = ..., prefer: _Optional[str] = ..., doubts: _Optional[int] = ..., omissions: _Optional[bool] = ..., blocks: _Optional[bool] = ..., export: _Optional[str] = ..., modified: _Optional[str] = ..., score: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., page_images: _Optional[_Iterable[_Union[PageImage, _Mapping]]] = ...) -> None: ...

class Continuation(_message.Message):
    __slots__ = ("letter", "count")
    LETTER_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    letter: str
    count: int
    def __init__(self, letter: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class CopyScore(_message.Message):
    __slots__ = ("name", "bits", "bits_per_character", "coverage")
    NAME_FIELD_NUMBER: _ClassVar[int]
    BITS_FIELD_NUMBER: _ClassVar[int]
    BITS_PER_CHARACTER_FIELD_NUMBER: _ClassVar[int]
    COVERAGE_FIELD_NUMBER: _ClassVar[int]
    name: str
    bits: float
    bits_per_character: float
    coverage: float
    def __init__(self, name: _Optional[str] = ..., bits: _Optional[float] = ..., bits_per_character: _Optional[float] = ..., coverage: _Optional[float] = ...) -> None: ...

class CopyScores(_message.Message):
    __slots__ = ("scores",)
    SCORES_FIELD_NUMBER: _ClassVar[int]
    scores: _containers.RepeatedCompositeFieldContainer[CopyScore]
    def __init__(self, scores: _Optional[_Iterable[_Union[CopyScore, _Mapping]]] = ...) -> None: ...

class CorrectEditionRequest(_message.Message):
    __slots__ = ("edition", "word", "text", "witness", "words", "build")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    edition: str
    word: int
    text: str
    witness: str
    words: int
    build: int
    def __init__(self, edition: _Optional[str] = ..., word: _Optional[int] = ..., text: _Optional[str] = ..., witness: _Optional[str] = ..., words: _Optional[int] = ..., build: _Optional[int] = ...) -> None: ...

class Correction(_message.Message):
    __slots__ = ("id", "word", "words", "was", "text", "witness", "created")
    ID_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    WAS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    id: int
    word: int
    words: int
    was: str
    text: str
    witness: str
    created: str
    def __init__(self, id: _Optional[int] = ..., word: _Optional[int] = ..., words: _Optional[int] = ..., was: _Optional[str] = ..., text: _Optional[str] = ..., witness: _Optional[str] = ..., created: _Optional[str] = ...) -> None: ...

class CorrectionPage(_message.Message):
    __slots__ = ("next_page_token", "corrections")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CORRECTIONS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    corrections: _containers.RepeatedCompositeFieldContainer[Correction]
    def __init__(self, next_page_token: _Optional[str] = ..., corrections: _Optional[_Iterable[_Union[Correction, _Mapping]]] = ...) -> None: ...

class CorrectionRequest(_message.Message):
    __slots__ = ("edition", "correction")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    CORRECTION_FIELD_NUMBER: _ClassVar[int]
    edition: str
    correction: int
    def __init__(self, edition: _Optional[str] = ..., correction: _Optional[int] = ...) -> None: ...

class CreateCollectionRequest(_message.Message):
    __slots__ = ("profile", "equivalences", "review_coverage", "review_with_quotations", "review_letters", "review_unread", "translations", "meaning", "name", "description")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    REVIEW_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    REVIEW_WITH_QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_LETTERS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_UNREAD_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    review_coverage: float
    review_with_quotations: float
    review_letters: int
    review_unread: float
    translations: bool
    meaning: bool
    name: str
    description: str
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., review_coverage: _Optional[float] = ..., review_with_quotations: _Optional[float] = ..., review_letters: _Optional[int] = ..., review_unread: _Optional[float] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., name: _Optional[str] = ..., description: _Optional[str] = ...) -> None: ...

class CreateEditionRequest(_message.Message):
    __slots__ = ("id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "texts", "documents", "files", "collection", "ids", "copies_of", "family", "cluster", "job", "max_copies", "title", "author", "language", "pages_from", "notes_from", "method", "prefer")
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    COPIES_OF_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    MAX_COPIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PAGES_FROM_FIELD_NUMBER: _ClassVar[int]
    NOTES_FROM_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PREFER_FIELD_NUMBER: _ClassVar[int]
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    texts: _containers.RepeatedScalarFieldContainer[str]
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    collection: str
    ids: _containers.RepeatedScalarFieldContainer[str]
    copies_of: str
    family: str
    cluster: int
    job: str
    max_copies: int
    title: str
    author: str
    language: str
    pages_from: str
    notes_from: str
    method: str
    prefer: str
    def __init__(self, id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., texts: _Optional[_Iterable[str]] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., collection: _Optional[str] = ..., ids: _Optional[_Iterable[str]] = ..., copies_of: _Optional[str] = ..., family: _Optional[str] = ..., cluster: _Optional[int] = ..., job: _Optional[str] = ..., max_copies: _Optional[int] = ..., title: _Optional[str] = ..., author: _Optional[str] = ..., language: _Optional[str] = ..., pages_from: _Optional[str] = ..., notes_from: _Optional[str] = ..., method: _Optional[str] = ..., prefer: _Optional[str] = ...) -> None: ...

class CreateKeyRequest(_message.Message):
    __slots__ = ("name", "scope", "collection", "expires_in", "rate")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_IN_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    name: str
    scope: str
    collection: _containers.RepeatedScalarFieldContainer[str]
    expires_in: str
    rate: float
    def __init__(self, name: _Optional[str] = ..., scope: _Optional[str] = ..., collection: _Optional[_Iterable[str]] = ..., expires_in: _Optional[str] = ..., rate: _Optional[float] = ...) -> None: ...

class CreateWebhookRequest(_message.Message):
    __slots__ = ("url", "collection")
    URL_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    url: str
    collection: str
    def __init__(self, url: _Optional[str] = ..., collection: _Optional[str] = ...) -> None: ...

class CutOutRequest(_message.Message):
    __slots__ = ("edition", "word", "words", "extent", "mark", "page", "figure", "witness")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    EXTENT_FIELD_NUMBER: _ClassVar[int]
    MARK_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    FIGURE_FIELD_NUMBER: _ClassVar[int]
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    edition: str
    word: int
    words: int
    extent: str
    mark: bool
    page: int
    figure: str
    witness: str
    def __init__(self, edition: _Optional[str] = ..., word: _Optional[int] = ..., words: _Optional[int] = ..., extent: _Optional[str] = ..., mark: _Optional[bool] = ..., page: _Optional[int] = ..., figure: _Optional[str] = ..., witness: _Optional[str] = ...) -> None: ...

class DeleteCollectionRequest(_message.Message):
    __slots__ = ("collection", "force", "delete_editions")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    DELETE_EDITIONS_FIELD_NUMBER: _ClassVar[int]
    collection: str
    force: bool
    delete_editions: bool
    def __init__(self, collection: _Optional[str] = ..., force: _Optional[bool] = ..., delete_editions: _Optional[bool] = ...) -> None: ...

class DeleteDocumentsRequest(_message.Message):
    __slots__ = ("collection", "id", "force", "delete_editions")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    DELETE_EDITIONS_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: _containers.RepeatedScalarFieldContainer[str]
    force: bool
    delete_editions: bool
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[_Iterable[str]] = ..., force: _Optional[bool] = ..., delete_editions: _Optional[bool] = ...) -> None: ...

class DeleteEditionRequest(_message.Message):
    __slots__ = ("edition", "force")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    edition: str
    force: bool
    def __init__(self, edition: _Optional[str] = ..., force: _Optional[bool] = ...) -> None: ...

class Deleted(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Dependent(_message.Message):
    __slots__ = ("kind", "effect", "count", "id", "title", "decisions", "documents")
    KIND_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    kind: str
    effect: str
    count: int
    id: str
    title: str
    decisions: int
    documents: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, kind: _Optional[str] = ..., effect: _Optional[str] = ..., count: _Optional[int] = ..., id: _Optional[str] = ..., title: _Optional[str] = ..., decisions: _Optional[int] = ..., documents: _Optional[_Iterable[str]] = ...) -> None: ...

class Dependents(_message.Message):
    __slots__ = ("dependents",)
    DEPENDENTS_FIELD_NUMBER: _ClassVar[int]
    dependents: _containers.RepeatedCompositeFieldContainer[Dependent]
    def __init__(self, dependents: _Optional[_Iterable[_Union[Dependent, _Mapping]]] = ...) -> None: ...

class DepositCheck(_message.Message):
    __slots__ = ("note", "unindexed", "reading", "id", "coverage", "sources", "verdict", "reasons", "identical", "quoted_coverage", "total_coverage", "letters", "left_out", "flags", "batch", "batch_coverage", "unread", "faults", "thresholds")
    NOTE_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    READING_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    COVERAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    IDENTICAL_FIELD_NUMBER: _ClassVar[int]
    QUOTED_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    BATCH_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    UNREAD_FIELD_NUMBER: _ClassVar[int]
    FAULTS_FIELD_NUMBER: _ClassVar[int]
    THRESHOLDS_FIELD_NUMBER: _ClassVar[int]
    note: str
    unindexed: int
    reading: ReadReport
    id: str
    coverage: float
    sources: _containers.RepeatedCompositeFieldContainer[Source]
    verdict: str
    reasons: _containers.RepeatedScalarFieldContainer[str]
    identical: bool
    quoted_coverage: float
    total_coverage: float
    letters: int
    left_out: _containers.RepeatedCompositeFieldContainer[LeftOut]
    flags: _containers.RepeatedCompositeFieldContainer[Flag]
    batch: _containers.RepeatedCompositeFieldContainer[Source]
    batch_coverage: float
    unread: str
    faults: TextFaults
    thresholds: Thresholds
    def __init__(self, note: _Optional[str] = ..., unindexed: _Optional[int] = ..., reading: _Optional[_Union[ReadReport, _Mapping]] = ..., id: _Optional[str] = ..., coverage: _Optional[float] = ..., sources: _Optional[_Iterable[_Union[Source, _Mapping]]] = ..., verdict: _Optional[str] = ..., reasons: _Optional[_Iterable[str]] = ..., identical: _Optional[bool] = ..., quoted_coverage: _Optional[float] = ..., total_coverage: _Optional[float] = ..., letters: _Optional[int] = ..., left_out: _Optional[_Iterable[_Union[LeftOut, _Mapping]]] = ..., flags: _Optional[_Iterable[_Union[Flag, _Mapping]]] = ..., batch: _Optional[_Iterable[_Union[Source, _Mapping]]] = ..., batch_coverage: _Optional[float] = ..., unread: _Optional[str] = ..., faults: _Optional[_Union[TextFaults, _Mapping]] = ..., thresholds: _Optional[_Union[Thresholds, _Mapping]] = ...) -> None: ...

class DepositMatch(_message.Message):
    __slots__ = ("a", "b", "similarity", "family", "parts", "by", "a_language", "b_language", "number", "quoted", "letters", "dismissed", "a_text", "b_text", "words")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    A_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    B_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    QUOTED_FIELD_NUMBER: _ClassVar[int]
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    DISMISSED_FIELD_NUMBER: _ClassVar[int]
    A_TEXT_FIELD_NUMBER: _ClassVar[int]
    B_TEXT_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    a: Span
    b: Span
    similarity: float
    family: str
    parts: _containers.RepeatedCompositeFieldContainer[Part]
    by: str
    a_language: str
    b_language: str
    number: int
    quoted: bool
    letters: _containers.RepeatedScalarFieldContainer[int]
    dismissed: bool
    a_text: str
    b_text: str
    words: _containers.RepeatedCompositeFieldContainer[Part]
    def __init__(self, a: _Optional[_Union[Span, _Mapping]] = ..., b: _Optional[_Union[Span, _Mapping]] = ..., similarity: _Optional[float] = ..., family: _Optional[str] = ..., parts: _Optional[_Iterable[_Union[Part, _Mapping]]] = ..., by: _Optional[str] = ..., a_language: _Optional[str] = ..., b_language: _Optional[str] = ..., number: _Optional[int] = ..., quoted: _Optional[bool] = ..., letters: _Optional[_Iterable[int]] = ..., dismissed: _Optional[bool] = ..., a_text: _Optional[str] = ..., b_text: _Optional[str] = ..., words: _Optional[_Iterable[_Union[Part, _Mapping]]] = ...) -> None: ...

class DescribeDocumentsRequest(_message.Message):
    __slots__ = ("collection", "id", "date", "series", "title", "language", "metadata", "date_order")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    date: str
    series: str
    title: str
    language: str
    metadata: File
    date_order: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., date: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., language: _Optional[str] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., date_order: _Optional[str] = ...) -> None: ...

class DescribeFigureRequest(_message.Message):
    __slots__ = ("edition", "figure", "description", "caption")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    FIGURE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    CAPTION_FIELD_NUMBER: _ClassVar[int]
    edition: str
    figure: str
    description: str
    caption: str
    def __init__(self, edition: _Optional[str] = ..., figure: _Optional[str] = ..., description: _Optional[str] = ..., caption: _Optional[str] = ...) -> None: ...

class Described(_message.Message):
    __slots__ = ("reading", "updated")
    READING_FIELD_NUMBER: _ClassVar[int]
    UPDATED_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    updated: int
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., updated: _Optional[int] = ...) -> None: ...

class Difference(_message.Message):
    __slots__ = ("a_start", "a_end", "b_start", "b_end")
    A_START_FIELD_NUMBER: _ClassVar[int]
    A_END_FIELD_NUMBER: _ClassVar[int]
    B_START_FIELD_NUMBER: _ClassVar[int]
    B_END_FIELD_NUMBER: _ClassVar[int]
    a_start: int
    a_end: int
    b_start: int
    b_end: int
    def __init__(self, a_start: _Optional[int] = ..., a_end: _Optional[int] = ..., b_start: _Optional[int] = ..., b_end: _Optional[int] = ...) -> None: ...

class DismissRequest(_message.Message):
    __slots__ = ("collection", "id", "source", "match", "note")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    source: str
    match: int
    note: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., source: _Optional[str] = ..., match: _Optional[int] = ..., note: _Optional[str] = ...) -> None: ...

class Dismissal(_message.Message):
    __slots__ = ("source", "match", "note", "created")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    source: str
    match: int
    note: str
    created: str
    def __init__(self, source: _Optional[str] = ..., match: _Optional[int] = ..., note: _Optional[str] = ..., created: _Optional[str] = ...) -> None: ...

class DismissalRequest(_message.Message):
    __slots__ = ("collection", "id", "source", "match")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    source: str
    match: int
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., source: _Optional[str] = ..., match: _Optional[int] = ...) -> None: ...

class Document(_message.Message):
    __slots__ = ("id", "text", "series", "title", "date", "language", "metadata_json", "layout", "date_as_written")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    METADATA_JSON_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    DATE_AS_WRITTEN_FIELD_NUMBER: _ClassVar[int]
    id: str
    text: str
    series: str
    title: str
    date: str
    language: str
    metadata_json: str
    layout: Layout
    date_as_written: str
    def __init__(self, id: _Optional[str] = ..., text: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., metadata_json: _Optional[str] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ..., date_as_written: _Optional[str] = ...) -> None: ...

class DocumentPage(_message.Message):
    __slots__ = ("next_page_token", "documents")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    documents: _containers.RepeatedCompositeFieldContainer[StoredDocument]
    def __init__(self, next_page_token: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[StoredDocument, _Mapping]]] = ...) -> None: ...

class DocumentRequest(_message.Message):
    __slots__ = ("collection", "id", "force", "delete_editions")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    DELETE_EDITIONS_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    force: bool
    delete_editions: bool
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., force: _Optional[bool] = ..., delete_editions: _Optional[bool] = ...) -> None: ...

class Doubt(_message.Message):
    __slots__ = ("word", "text", "confidence", "before", "after", "readings")
    WORD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    READINGS_FIELD_NUMBER: _ClassVar[int]
    word: int
    text: str
    confidence: float
    before: str
    after: str
    readings: _containers.RepeatedCompositeFieldContainer[WitnessReading]
    def __init__(self, word: _Optional[int] = ..., text: _Optional[str] = ..., confidence: _Optional[float] = ..., before: _Optional[str] = ..., after: _Optional[str] = ..., readings: _Optional[_Iterable[_Union[WitnessReading, _Mapping]]] = ...) -> None: ...

class DoubtPage(_message.Message):
    __slots__ = ("next_page_token", "build", "total", "doubts")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    DOUBTS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    build: int
    total: int
    doubts: _containers.RepeatedCompositeFieldContainer[Doubt]
    def __init__(self, next_page_token: _Optional[str] = ..., build: _Optional[int] = ..., total: _Optional[int] = ..., doubts: _Optional[_Iterable[_Union[Doubt, _Mapping]]] = ...) -> None: ...

class DownloadEditionRequest(_message.Message):
    __slots__ = ("edition", "format")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    edition: str
    format: str
    def __init__(self, edition: _Optional[str] = ..., format: _Optional[str] = ...) -> None: ...

class DownloadResultsRequest(_message.Message):
    __slots__ = ("id", "part", "format")
    ID_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    id: str
    part: str
    format: str
    def __init__(self, id: _Optional[str] = ..., part: _Optional[str] = ..., format: _Optional[str] = ...) -> None: ...

class EditionBlock(_message.Message):
    __slots__ = ("kind", "level", "word", "words", "confidences", "italic", "added")
    KIND_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCES_FIELD_NUMBER: _ClassVar[int]
    ITALIC_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    kind: str
    level: int
    word: int
    words: _containers.RepeatedScalarFieldContainer[str]
    confidences: _containers.RepeatedScalarFieldContainer[float]
    italic: _containers.RepeatedScalarFieldContainer[int]
    added: _containers.RepeatedCompositeFieldContainer[AddedText]
    def __init__(self, kind: _Optional[str] = ..., level: _Optional[int] = ..., word: _Optional[int] = ..., words: _Optional[_Iterable[str]] = ..., confidences: _Optional[_Iterable[float]] = ..., italic: _Optional[_Iterable[int]] = ..., added: _Optional[_Iterable[_Union[AddedText, _Mapping]]] = ...) -> None: ...

class EditionEntry(_message.Message):
    __slots__ = ("id", "title", "collection", "created", "changed", "build", "words")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    collection: str
    created: str
    changed: str
    build: int
    words: int
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., collection: _Optional[str] = ..., created: _Optional[str] = ..., changed: _Optional[str] = ..., build: _Optional[int] = ..., words: _Optional[int] = ...) -> None: ...

class EditionOptions(_message.Message):
    __slots__ = ("title", "author", "language", "pages_from", "notes_from", "method", "prefer")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PAGES_FROM_FIELD_NUMBER: _ClassVar[int]
    NOTES_FROM_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PREFER_FIELD_NUMBER: _ClassVar[int]
    title: str
    author: str
    language: str
    pages_from: str
    notes_from: str
    method: str
    prefer: str
    def __init__(self, title: _Optional[str] = ..., author: _Optional[str] = ..., language: _Optional[str] = ..., pages_from: _Optional[str] = ..., notes_from: _Optional[str] = ..., method: _Optional[str] = ..., prefer: _Optional[str] = ...) -> None: ...

class EditionPage(_message.Message):
    __slots__ = ("next_page_token", "editions")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    EDITIONS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    editions: _containers.RepeatedCompositeFieldContainer[EditionEntry]
    def __init__(self, next_page_token: _Optional[str] = ..., editions: _Optional[_Iterable[_Union[EditionEntry, _Mapping]]] = ...) -> None: ...

class EditionPageRequest(_message.Message):
    __slots__ = ("edition", "page_size", "page_token")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    edition: str
    page_size: int
    page_token: str
    def __init__(self, edition: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class EditionRequest(_message.Message):
    __slots__ = ("edition",)
    EDITION_FIELD_NUMBER: _ClassVar[int]
    edition: str
    def __init__(self, edition: _Optional[str] = ...) -> None: ...

class EditionSummary(_message.Message):
    __slots__ = ("title", "author", "language", "direction", "collated", "words", "characters", "doubts", "omissions", "pages_from", "notes_from", "witnesses", "rejected", "tree", "chapters", "structure_doubts")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    COLLATED_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    DOUBTS_FIELD_NUMBER: _ClassVar[int]
    OMISSIONS_FIELD_NUMBER: _ClassVar[int]
    PAGES_FROM_FIELD_NUMBER: _ClassVar[int]
    NOTES_FROM_FIELD_NUMBER: _ClassVar[int]
    WITNESSES_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    TREE_FIELD_NUMBER: _ClassVar[int]
    CHAPTERS_FIELD_NUMBER: _ClassVar[int]
    STRUCTURE_DOUBTS_FIELD_NUMBER: _ClassVar[int]
    title: str
    author: str
    language: str
    direction: str
    collated: bool
    words: int
    characters: int
    doubts: int
    omissions: int
    pages_from: str
    notes_from: str
    witnesses: _containers.RepeatedCompositeFieldContainer[WitnessSummary]
    rejected: _containers.RepeatedCompositeFieldContainer[RejectedWitness]
    tree: str
    chapters: _containers.RepeatedCompositeFieldContainer[Chapter]
    structure_doubts: int
    def __init__(self, title: _Optional[str] = ..., author: _Optional[str] = ..., language: _Optional[str] = ..., direction: _Optional[str] = ..., collated: _Optional[bool] = ..., words: _Optional[int] = ..., characters: _Optional[int] = ..., doubts: _Optional[int] = ..., omissions: _Optional[int] = ..., pages_from: _Optional[str] = ..., notes_from: _Optional[str] = ..., witnesses: _Optional[_Iterable[_Union[WitnessSummary, _Mapping]]] = ..., rejected: _Optional[_Iterable[_Union[RejectedWitness, _Mapping]]] = ..., tree: _Optional[str] = ..., chapters: _Optional[_Iterable[_Union[Chapter, _Mapping]]] = ..., structure_doubts: _Optional[int] = ...) -> None: ...

class ExportClustersRequest(_message.Message):
    __slots__ = ("collection", "job", "q", "document", "details", "clusters", "min_size", "format")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    Q_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    job: str
    q: str
    document: str
    details: bool
    clusters: _containers.RepeatedScalarFieldContainer[int]
    min_size: int
    format: str
    def __init__(self, collection: _Optional[str] = ..., job: _Optional[str] = ..., q: _Optional[str] = ..., document: _Optional[str] = ..., details: _Optional[bool] = ..., clusters: _Optional[_Iterable[int]] = ..., min_size: _Optional[int] = ..., format: _Optional[str] = ...) -> None: ...

class ExportDocumentsRequest(_message.Message):
    __slots__ = ("collection", "series", "language", "date_from", "date_to", "where", "format")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    format: str
    def __init__(self, collection: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., format: _Optional[str] = ...) -> None: ...

class ExportFamiliesRequest(_message.Message):
    __slots__ = ("collection", "series", "language", "date_from", "date_to", "where", "min_size", "max_size", "min_documents", "max_documents", "min_series", "max_series", "min_days", "max_days", "words", "forms", "order", "document", "other", "other_series", "family", "related_to", "min_length", "max_length", "min_similarity", "max_similarity", "review", "within_days", "format")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    MAX_SERIES_FIELD_NUMBER: _ClassVar[int]
    MIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    OTHER_SERIES_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    RELATED_TO_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MIN_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    MAX_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    min_size: int
    max_size: int
    min_documents: int
    max_documents: int
    min_series: int
    max_series: int
    min_days: int
    max_days: int
    words: str
    forms: str
    order: str
    document: str
    other: str
    other_series: str
    family: str
    related_to: str
    min_length: int
    max_length: int
    min_similarity: float
    max_similarity: float
    review: str
    within_days: int
    format: str
    def __init__(self, collection: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., min_documents: _Optional[int] = ..., max_documents: _Optional[int] = ..., min_series: _Optional[int] = ..., max_series: _Optional[int] = ..., min_days: _Optional[int] = ..., max_days: _Optional[int] = ..., words: _Optional[str] = ..., forms: _Optional[str] = ..., order: _Optional[str] = ..., document: _Optional[str] = ..., other: _Optional[str] = ..., other_series: _Optional[str] = ..., family: _Optional[str] = ..., related_to: _Optional[str] = ..., min_length: _Optional[int] = ..., max_length: _Optional[int] = ..., min_similarity: _Optional[float] = ..., max_similarity: _Optional[float] = ..., review: _Optional[str] = ..., within_days: _Optional[int] = ..., format: _Optional[str] = ...) -> None: ...

class ExportMatchesRequest(_message.Message):
    __slots__ = ("collection", "series", "language", "date_from", "date_to", "where", "min_size", "max_size", "min_documents", "max_documents", "min_series", "max_series", "min_days", "max_days", "words", "forms", "document", "other", "other_series", "family", "related_to", "min_length", "max_length", "min_similarity", "max_similarity", "review", "within_days", "order", "format")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    MAX_SERIES_FIELD_NUMBER: _ClassVar[int]
    MIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    OTHER_SERIES_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    RELATED_TO_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MIN_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    MAX_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    min_size: int
    max_size: int
    min_documents: int
    max_documents: int
    min_series: int
    max_series: int
    min_days: int
    max_days: int
    words: str
    forms: str
    document: str
    other: str
    other_series: str
    family: str
    related_to: str
    min_length: int
    max_length: int
    min_similarity: float
    max_similarity: float
    review: str
    within_days: int
    order: str
    format: str
    def __init__(self, collection: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., min_documents: _Optional[int] = ..., max_documents: _Optional[int] = ..., min_series: _Optional[int] = ..., max_series: _Optional[int] = ..., min_days: _Optional[int] = ..., max_days: _Optional[int] = ..., words: _Optional[str] = ..., forms: _Optional[str] = ..., document: _Optional[str] = ..., other: _Optional[str] = ..., other_series: _Optional[str] = ..., family: _Optional[str] = ..., related_to: _Optional[str] = ..., min_length: _Optional[int] = ..., max_length: _Optional[int] = ..., min_similarity: _Optional[float] = ..., max_similarity: _Optional[float] = ..., review: _Optional[str] = ..., within_days: _Optional[int] = ..., order: _Optional[str] = ..., format: _Optional[str] = ...) -> None: ...

class ExportQuotationsRequest(_message.Message):
    __slots__ = ("collection", "against", "series", "language", "date_from", "date_to", "where", "document", "passage", "source", "parallels", "table", "format")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    PARALLELS_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    against: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    document: str
    passage: str
    source: str
    parallels: bool
    table: str
    format: str
    def __init__(self, collection: _Optional[str] = ..., against: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., document: _Optional[str] = ..., passage: _Optional[str] = ..., source: _Optional[str] = ..., parallels: _Optional[bool] = ..., table: _Optional[str] = ..., format: _Optional[str] = ...) -> None: ...

class Family(_message.Message):
    __slots__ = ("id", "size", "passages", "sparse", "text", "rebuilt", "typical", "documents", "series", "days", "form", "related", "edited", "length", "languages")
    ID_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    SPARSE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REBUILT_FIELD_NUMBER: _ClassVar[int]
    TYPICAL_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    FORM_FIELD_NUMBER: _ClassVar[int]
    RELATED_FIELD_NUMBER: _ClassVar[int]
    EDITED_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    id: str
    size: int
    passages: _containers.RepeatedCompositeFieldContainer[Passage]
    sparse: bool
    text: str
    rebuilt: bool
    typical: int
    documents: int
    series: int
    days: int
    form: bool
    related: _containers.RepeatedScalarFieldContainer[str]
    edited: bool
    length: int
    languages: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., size: _Optional[int] = ..., passages: _Optional[_Iterable[_Union[Passage, _Mapping]]] = ..., sparse: _Optional[bool] = ..., text: _Optional[str] = ..., rebuilt: _Optional[bool] = ..., typical: _Optional[int] = ..., documents: _Optional[int] = ..., series: _Optional[int] = ..., days: _Optional[int] = ..., form: _Optional[bool] = ..., related: _Optional[_Iterable[str]] = ..., edited: _Optional[bool] = ..., length: _Optional[int] = ..., languages: _Optional[_Iterable[str]] = ...) -> None: ...

class FamilyEdit(_message.Message):
    __slots__ = ("id", "kind", "source", "target", "copies", "created")
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: str
    source: str
    target: str
    copies: _containers.RepeatedCompositeFieldContainer[ReviewedSpan]
    created: str
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[str] = ..., source: _Optional[str] = ..., target: _Optional[str] = ..., copies: _Optional[_Iterable[_Union[ReviewedSpan, _Mapping]]] = ..., created: _Optional[str] = ...) -> None: ...

class FamilyEditPage(_message.Message):
    __slots__ = ("next_page_token", "edits")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    edits: _containers.RepeatedCompositeFieldContainer[FamilyEdit]
    def __init__(self, next_page_token: _Optional[str] = ..., edits: _Optional[_Iterable[_Union[FamilyEdit, _Mapping]]] = ...) -> None: ...

class FamilyEditRequest(_message.Message):
    __slots__ = ("collection", "id")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class FamilyPage(_message.Message):
    __slots__ = ("next_page_token", "families")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    FAMILIES_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    families: _containers.RepeatedCompositeFieldContainer[Family]
    def __init__(self, next_page_token: _Optional[str] = ..., families: _Optional[_Iterable[_Union[Family, _Mapping]]] = ...) -> None: ...

class FieldSpread(_message.Message):
    __slots__ = ("name", "distinct", "values")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DISTINCT_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    name: str
    distinct: int
    values: _containers.RepeatedCompositeFieldContainer[ValueCount]
    def __init__(self, name: _Optional[str] = ..., distinct: _Optional[int] = ..., values: _Optional[_Iterable[_Union[ValueCount, _Mapping]]] = ...) -> None: ...

class Figure(_message.Message):
    __slots__ = ("id", "caption", "description", "word", "page", "label", "unplaced", "has_picture")
    ID_FIELD_NUMBER: _ClassVar[int]
    CAPTION_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    UNPLACED_FIELD_NUMBER: _ClassVar[int]
    HAS_PICTURE_FIELD_NUMBER: _ClassVar[int]
    id: str
    caption: str
    description: str
    word: int
    page: int
    label: str
    unplaced: bool
    has_picture: bool
    def __init__(self, id: _Optional[str] = ..., caption: _Optional[str] = ..., description: _Optional[str] = ..., word: _Optional[int] = ..., page: _Optional[int] = ..., label: _Optional[str] = ..., unplaced: _Optional[bool] = ..., has_picture: _Optional[bool] = ...) -> None: ...

class FigurePage(_message.Message):
    __slots__ = ("next_page_token", "figures")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    FIGURES_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    figures: _containers.RepeatedCompositeFieldContainer[Figure]
    def __init__(self, next_page_token: _Optional[str] = ..., figures: _Optional[_Iterable[_Union[Figure, _Mapping]]] = ...) -> None: ...

class File(_message.Message):
    __slots__ = ("name", "media_type", "content")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    name: str
    media_type: str
    content: bytes
    def __init__(self, name: _Optional[str] = ..., media_type: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class FilesPreview(_message.Message):
    __slots__ = ("reading", "documents", "characters", "dated", "first")
    READING_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    DATED_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    documents: int
    characters: int
    dated: int
    first: _containers.RepeatedCompositeFieldContainer[SampleDocument]
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., documents: _Optional[int] = ..., characters: _Optional[int] = ..., dated: _Optional[int] = ..., first: _Optional[_Iterable[_Union[SampleDocument, _Mapping]]] = ...) -> None: ...

class FindInCollectionRequest(_message.Message):
    __slots__ = ("collection", "profile", "equivalences", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "within_series", "repeats", "within_days", "best_texts", "memory", "scheduler", "full")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    WITHIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    BEST_TEXTS_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    FULL_FIELD_NUMBER: _ClassVar[int]
    collection: str
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    within_series: bool
    repeats: bool
    within_days: int
    best_texts: bool
    memory: str
    scheduler: str
    full: bool
    def __init__(self, collection: _Optional[str] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., within_series: _Optional[bool] = ..., repeats: _Optional[bool] = ..., within_days: _Optional[int] = ..., best_texts: _Optional[bool] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ..., full: _Optional[bool] = ...) -> None: ...

class FindOptions(_message.Message):
    __slots__ = ("profile", "equivalences", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "within_series", "repeats", "within_days")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    WITHIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    within_series: bool
    repeats: bool
    within_days: int
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., within_series: _Optional[bool] = ..., repeats: _Optional[bool] = ..., within_days: _Optional[int] = ...) -> None: ...

class FindQuotationsRequest(_message.Message):
    __slots__ = ("collection", "profile", "equivalences", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "memory", "scheduler", "against", "full")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    FULL_FIELD_NUMBER: _ClassVar[int]
    collection: str
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    memory: str
    scheduler: str
    against: str
    full: bool
    def __init__(self, collection: _Optional[str] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ..., against: _Optional[str] = ..., full: _Optional[bool] = ...) -> None: ...

class FindRequest(_message.Message):
    __slots__ = ("profile", "equivalences", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "within_series", "repeats", "within_days", "best_texts", "min_size", "max_size", "min_documents", "max_documents", "min_series", "max_series", "min_days", "max_days", "words", "forms", "order", "export", "memory", "scheduler", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "documents", "files", "against")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    WITHIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    BEST_TEXTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    MAX_SERIES_FIELD_NUMBER: _ClassVar[int]
    MIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    within_series: bool
    repeats: bool
    within_days: int
    best_texts: bool
    min_size: int
    max_size: int
    min_documents: int
    max_documents: int
    min_series: int
    max_series: int
    min_days: int
    max_days: int
    words: str
    forms: str
    order: str
    export: _containers.RepeatedScalarFieldContainer[str]
    memory: str
    scheduler: str
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    against: _containers.RepeatedCompositeFieldContainer[Document]
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., within_series: _Optional[bool] = ..., repeats: _Optional[bool] = ..., within_days: _Optional[int] = ..., best_texts: _Optional[bool] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., min_documents: _Optional[int] = ..., max_documents: _Optional[int] = ..., min_series: _Optional[int] = ..., max_series: _Optional[int] = ..., min_days: _Optional[int] = ..., max_days: _Optional[int] = ..., words: _Optional[str] = ..., forms: _Optional[str] = ..., order: _Optional[str] = ..., export: _Optional[_Iterable[str]] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., against: _Optional[_Iterable[_Union[Document, _Mapping]]] = ...) -> None: ...

class FindState(_message.Message):
    __slots__ = ("summary", "options", "last_run", "last_full_run", "pending")
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    LAST_RUN_FIELD_NUMBER: _ClassVar[int]
    LAST_FULL_RUN_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    summary: FindSummary
    options: FindOptions
    last_run: str
    last_full_run: str
    pending: int
    def __init__(self, summary: _Optional[_Union[FindSummary, _Mapping]] = ..., options: _Optional[_Union[FindOptions, _Mapping]] = ..., last_run: _Optional[str] = ..., last_full_run: _Optional[str] = ..., pending: _Optional[int] = ...) -> None: ...

class FindSummary(_message.Message):
    __slots__ = ("documents", "characters", "matched_documents", "matches", "families", "notes", "quotations")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    MATCHED_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    FAMILIES_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    documents: int
    characters: int
    matched_documents: int
    matches: int
    families: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    quotations: int
    def __init__(self, documents: _Optional[int] = ..., characters: _Optional[int] = ..., matched_documents: _Optional[int] = ..., matches: _Optional[int] = ..., families: _Optional[int] = ..., notes: _Optional[_Iterable[str]] = ..., quotations: _Optional[int] = ...) -> None: ...

class Findings(_message.Message):
    __slots__ = ("reading", "summary", "matches", "families", "exports", "quotations", "index")
    READING_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    FAMILIES_FIELD_NUMBER: _ClassVar[int]
    EXPORTS_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    summary: FindSummary
    matches: _containers.RepeatedCompositeFieldContainer[Match]
    families: _containers.RepeatedCompositeFieldContainer[Family]
    exports: _containers.RepeatedCompositeFieldContainer[File]
    quotations: _containers.RepeatedCompositeFieldContainer[Quotation]
    index: PassageIndex
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., summary: _Optional[_Union[FindSummary, _Mapping]] = ..., matches: _Optional[_Iterable[_Union[Match, _Mapping]]] = ..., families: _Optional[_Iterable[_Union[Family, _Mapping]]] = ..., exports: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., quotations: _Optional[_Iterable[_Union[Quotation, _Mapping]]] = ..., index: _Optional[_Union[PassageIndex, _Mapping]] = ...) -> None: ...

class Flag(_message.Message):
    __slots__ = ("kind", "count", "serious", "description", "spans")
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SERIOUS_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    SPANS_FIELD_NUMBER: _ClassVar[int]
    kind: str
    count: int
    serious: bool
    description: str
    spans: _containers.RepeatedCompositeFieldContainer[Span]
    def __init__(self, kind: _Optional[str] = ..., count: _Optional[int] = ..., serious: _Optional[bool] = ..., description: _Optional[str] = ..., spans: _Optional[_Iterable[_Union[Span, _Mapping]]] = ...) -> None: ...

class Frequencies(_message.Message):
    __slots__ = ("note", "unindexed", "total", "years", "periods")
    NOTE_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    YEARS_FIELD_NUMBER: _ClassVar[int]
    PERIODS_FIELD_NUMBER: _ClassVar[int]
    note: str
    unindexed: int
    total: int
    years: _containers.RepeatedCompositeFieldContainer[YearCount]
    periods: _containers.RepeatedCompositeFieldContainer[PeriodCount]
    def __init__(self, note: _Optional[str] = ..., unindexed: _Optional[int] = ..., total: _Optional[int] = ..., years: _Optional[_Iterable[_Union[YearCount, _Mapping]]] = ..., periods: _Optional[_Iterable[_Union[PeriodCount, _Mapping]]] = ...) -> None: ...

class GetClusterRequest(_message.Message):
    __slots__ = ("collection", "job", "page_size", "page_token", "cluster")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    collection: str
    job: str
    page_size: int
    page_token: str
    cluster: int
    def __init__(self, collection: _Optional[str] = ..., job: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., cluster: _Optional[int] = ...) -> None: ...

class GetDocumentRequest(_message.Message):
    __slots__ = ("collection", "id", "layout")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    layout: bool
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., layout: _Optional[bool] = ...) -> None: ...

class GetFindingsRequest(_message.Message):
    __slots__ = ("collection", "export", "min_size", "max_size", "min_documents", "max_documents", "min_series", "max_series", "min_days", "max_days", "words", "forms", "order", "memory")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    MAX_SERIES_FIELD_NUMBER: _ClassVar[int]
    MIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    collection: str
    export: _containers.RepeatedScalarFieldContainer[str]
    min_size: int
    max_size: int
    min_documents: int
    max_documents: int
    min_series: int
    max_series: int
    min_days: int
    max_days: int
    words: str
    forms: str
    order: str
    memory: str
    def __init__(self, collection: _Optional[str] = ..., export: _Optional[_Iterable[str]] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., min_documents: _Optional[int] = ..., max_documents: _Optional[int] = ..., min_series: _Optional[int] = ..., max_series: _Optional[int] = ..., min_days: _Optional[int] = ..., max_days: _Optional[int] = ..., words: _Optional[str] = ..., forms: _Optional[str] = ..., order: _Optional[str] = ..., memory: _Optional[str] = ...) -> None: ...

class GetJobRequest(_message.Message):
    __slots__ = ("id", "wait")
    ID_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    id: str
    wait: float
    def __init__(self, id: _Optional[str] = ..., wait: _Optional[float] = ...) -> None: ...

class IndexRequest(_message.Message):
    __slots__ = ("collection", "memory", "scheduler")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    collection: str
    memory: str
    scheduler: str
    def __init__(self, collection: _Optional[str] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ...) -> None: ...

class IndexState(_message.Message):
    __slots__ = ("segments", "documents", "unindexed", "letters", "deleted_characters", "bytes", "meaning")
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    DELETED_CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    BYTES_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    segments: int
    documents: int
    unindexed: int
    letters: int
    deleted_characters: int
    bytes: int
    meaning: MeaningIndexState
    def __init__(self, segments: _Optional[int] = ..., documents: _Optional[int] = ..., unindexed: _Optional[int] = ..., letters: _Optional[int] = ..., deleted_characters: _Optional[int] = ..., bytes: _Optional[int] = ..., meaning: _Optional[_Union[MeaningIndexState, _Mapping]] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ("reading", "id", "kind", "collection", "state", "progress", "stage", "created", "started", "ended", "summary_json", "parts", "error")
    READING_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    STARTED_FIELD_NUMBER: _ClassVar[int]
    ENDED_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_JSON_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    id: str
    kind: str
    collection: str
    state: str
    progress: float
    stage: str
    created: str
    started: str
    ended: str
    summary_json: str
    parts: _containers.RepeatedScalarFieldContainer[str]
    error: Problem
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., id: _Optional[str] = ..., kind: _Optional[str] = ..., collection: _Optional[str] = ..., state: _Optional[str] = ..., progress: _Optional[float] = ..., stage: _Optional[str] = ..., created: _Optional[str] = ..., started: _Optional[str] = ..., ended: _Optional[str] = ..., summary_json: _Optional[str] = ..., parts: _Optional[_Iterable[str]] = ..., error: _Optional[_Union[Problem, _Mapping]] = ...) -> None: ...

class JobPage(_message.Message):
    __slots__ = ("next_page_token", "jobs")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    jobs: _containers.RepeatedCompositeFieldContainer[Job]
    def __init__(self, next_page_token: _Optional[str] = ..., jobs: _Optional[_Iterable[_Union[Job, _Mapping]]] = ...) -> None: ...

class JobRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class KeepChecksRequest(_message.Message):
    __slots__ = ("collection", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "series", "language", "date_from", "date_to", "where", "exclude_self", "exclude", "copies", "paraphrase", "texts", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "documents", "files", "unreadable", "skip_new")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_SELF_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    PARAPHRASE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    SKIP_NEW_FIELD_NUMBER: _ClassVar[int]
    collection: str
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    exclude_self: bool
    exclude: _containers.RepeatedScalarFieldContainer[str]
    copies: int
    paraphrase: bool
    texts: bool
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    unreadable: _containers.RepeatedCompositeFieldContainer[UnreadableFile]
    skip_new: bool
    def __init__(self, collection: _Optional[str] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., exclude_self: _Optional[bool] = ..., exclude: _Optional[_Iterable[str]] = ..., copies: _Optional[int] = ..., paraphrase: _Optional[bool] = ..., texts: _Optional[bool] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., unreadable: _Optional[_Iterable[_Union[UnreadableFile, _Mapping]]] = ..., skip_new: _Optional[bool] = ...) -> None: ...

class KeptCheck(_message.Message):
    __slots__ = ("id", "deposit", "created", "verdict", "coverage", "reasons", "dismissals")
    ID_FIELD_NUMBER: _ClassVar[int]
    DEPOSIT_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    COVERAGE_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    DISMISSALS_FIELD_NUMBER: _ClassVar[int]
    id: str
    deposit: str
    created: str
    verdict: str
    coverage: float
    reasons: _containers.RepeatedScalarFieldContainer[str]
    dismissals: int
    def __init__(self, id: _Optional[str] = ..., deposit: _Optional[str] = ..., created: _Optional[str] = ..., verdict: _Optional[str] = ..., coverage: _Optional[float] = ..., reasons: _Optional[_Iterable[str]] = ..., dismissals: _Optional[int] = ...) -> None: ...

class KeptCheckPage(_message.Message):
    __slots__ = ("next_page_token", "checks")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CHECKS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    checks: _containers.RepeatedCompositeFieldContainer[KeptCheck]
    def __init__(self, next_page_token: _Optional[str] = ..., checks: _Optional[_Iterable[_Union[KeptCheck, _Mapping]]] = ...) -> None: ...

class KeptCheckRequest(_message.Message):
    __slots__ = ("collection", "id")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class KeptChecks(_message.Message):
    __slots__ = ("checks",)
    CHECKS_FIELD_NUMBER: _ClassVar[int]
    checks: _containers.RepeatedCompositeFieldContainer[KeptCheck]
    def __init__(self, checks: _Optional[_Iterable[_Union[KeptCheck, _Mapping]]] = ...) -> None: ...

class KeyPage(_message.Message):
    __slots__ = ("next_page_token", "keys")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    keys: _containers.RepeatedCompositeFieldContainer[ApiKey]
    def __init__(self, next_page_token: _Optional[str] = ..., keys: _Optional[_Iterable[_Union[ApiKey, _Mapping]]] = ...) -> None: ...

class KeyRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class KnownLink(_message.Message):
    __slots__ = ("a", "b")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    a: Range
    b: Range
    def __init__(self, a: _Optional[_Union[Range, _Mapping]] = ..., b: _Optional[_Union[Range, _Mapping]] = ...) -> None: ...

class Language(_message.Message):
    __slots__ = ("name", "vowels", "similar_letters", "confusables", "signs", "function_words", "variants", "inflections", "abbreviations", "numbers_json", "endings", "number_joiners", "number_prefixes", "numerals")
    class SignsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class AbbreviationsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class EndingsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    VOWELS_FIELD_NUMBER: _ClassVar[int]
    SIMILAR_LETTERS_FIELD_NUMBER: _ClassVar[int]
    CONFUSABLES_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    FUNCTION_WORDS_FIELD_NUMBER: _ClassVar[int]
    VARIANTS_FIELD_NUMBER: _ClassVar[int]
    INFLECTIONS_FIELD_NUMBER: _ClassVar[int]
    ABBREVIATIONS_FIELD_NUMBER: _ClassVar[int]
    NUMBERS_JSON_FIELD_NUMBER: _ClassVar[int]
    ENDINGS_FIELD_NUMBER: _ClassVar[int]
    NUMBER_JOINERS_FIELD_NUMBER: _ClassVar[int]
    NUMBER_PREFIXES_FIELD_NUMBER: _ClassVar[int]
    NUMERALS_FIELD_NUMBER: _ClassVar[int]
    name: str
    vowels: str
    similar_letters: _containers.RepeatedScalarFieldContainer[str]
    confusables: _containers.RepeatedScalarFieldContainer[str]
    signs: _containers.ScalarMap[str, str]
    function_words: str
    variants: _containers.RepeatedScalarFieldContainer[str]
    inflections: _containers.RepeatedScalarFieldContainer[str]
    abbreviations: _containers.ScalarMap[str, str]
    numbers_json: str
    endings: _containers.ScalarMap[str, str]
    number_joiners: str
    number_prefixes: str
    numerals: _containers.RepeatedCompositeFieldContainer[Numerals]
    def __init__(self, name: _Optional[str] = ..., vowels: _Optional[str] = ..., similar_letters: _Optional[_Iterable[str]] = ..., confusables: _Optional[_Iterable[str]] = ..., signs: _Optional[_Mapping[str, str]] = ..., function_words: _Optional[str] = ..., variants: _Optional[_Iterable[str]] = ..., inflections: _Optional[_Iterable[str]] = ..., abbreviations: _Optional[_Mapping[str, str]] = ..., numbers_json: _Optional[str] = ..., endings: _Optional[_Mapping[str, str]] = ..., number_joiners: _Optional[str] = ..., number_prefixes: _Optional[str] = ..., numerals: _Optional[_Iterable[_Union[Numerals, _Mapping]]] = ...) -> None: ...

class Layout(_message.Message):
    __slots__ = ("version", "pages", "blocks", "lines", "words", "italics", "loci", "hidden", "quotations")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    ITALICS_FIELD_NUMBER: _ClassVar[int]
    LOCI_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    version: int
    pages: _containers.RepeatedCompositeFieldContainer[LayoutPage]
    blocks: LayoutBlocks
    lines: LayoutLines
    words: LayoutWords
    italics: LayoutSpans
    loci: LayoutLoci
    hidden: LayoutSpans
    quotations: LayoutSpans
    def __init__(self, version: _Optional[int] = ..., pages: _Optional[_Iterable[_Union[LayoutPage, _Mapping]]] = ..., blocks: _Optional[_Union[LayoutBlocks, _Mapping]] = ..., lines: _Optional[_Union[LayoutLines, _Mapping]] = ..., words: _Optional[_Union[LayoutWords, _Mapping]] = ..., italics: _Optional[_Union[LayoutSpans, _Mapping]] = ..., loci: _Optional[_Union[LayoutLoci, _Mapping]] = ..., hidden: _Optional[_Union[LayoutSpans, _Mapping]] = ..., quotations: _Optional[_Union[LayoutSpans, _Mapping]] = ...) -> None: ...

class LayoutBlocks(_message.Message):
    __slots__ = ("roles", "levels")
    ROLES_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    roles: _containers.RepeatedScalarFieldContainer[str]
    levels: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, roles: _Optional[_Iterable[str]] = ..., levels: _Optional[_Iterable[int]] = ...) -> None: ...

class LayoutLines(_message.Message):
    __slots__ = ("starts", "ends", "hyphens", "pages", "blocks", "boxes")
    STARTS_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    HYPHENS_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    BOXES_FIELD_NUMBER: _ClassVar[int]
    starts: _containers.RepeatedScalarFieldContainer[int]
    ends: _containers.RepeatedScalarFieldContainer[int]
    hyphens: _containers.RepeatedScalarFieldContainer[str]
    pages: _containers.RepeatedScalarFieldContainer[int]
    blocks: _containers.RepeatedScalarFieldContainer[int]
    boxes: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, starts: _Optional[_Iterable[int]] = ..., ends: _Optional[_Iterable[int]] = ..., hyphens: _Optional[_Iterable[str]] = ..., pages: _Optional[_Iterable[int]] = ..., blocks: _Optional[_Iterable[int]] = ..., boxes: _Optional[_Iterable[int]] = ...) -> None: ...

class LayoutLoci(_message.Message):
    __slots__ = ("starts", "ends", "names")
    STARTS_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    starts: _containers.RepeatedScalarFieldContainer[int]
    ends: _containers.RepeatedScalarFieldContainer[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, starts: _Optional[_Iterable[int]] = ..., ends: _Optional[_Iterable[int]] = ..., names: _Optional[_Iterable[str]] = ...) -> None: ...

class LayoutPage(_message.Message):
    __slots__ = ("label", "image", "width", "height", "unit", "pictures")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    label: str
    image: str
    width: int
    height: int
    unit: str
    pictures: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, label: _Optional[str] = ..., image: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., unit: _Optional[str] = ..., pictures: _Optional[_Iterable[int]] = ...) -> None: ...

class LayoutSpans(_message.Message):
    __slots__ = ("starts", "ends")
    STARTS_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    starts: _containers.RepeatedScalarFieldContainer[int]
    ends: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, starts: _Optional[_Iterable[int]] = ..., ends: _Optional[_Iterable[int]] = ...) -> None: ...

class LayoutWords(_message.Message):
    __slots__ = ("starts", "ends", "lines", "boxes", "confidences")
    STARTS_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    BOXES_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCES_FIELD_NUMBER: _ClassVar[int]
    starts: _containers.RepeatedScalarFieldContainer[int]
    ends: _containers.RepeatedScalarFieldContainer[int]
    lines: _containers.RepeatedScalarFieldContainer[int]
    boxes: _containers.RepeatedScalarFieldContainer[int]
    confidences: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, starts: _Optional[_Iterable[int]] = ..., ends: _Optional[_Iterable[int]] = ..., lines: _Optional[_Iterable[int]] = ..., boxes: _Optional[_Iterable[int]] = ..., confidences: _Optional[_Iterable[int]] = ...) -> None: ...

class LeftOut(_message.Message):
    __slots__ = ("kind", "span", "letters", "shared_letters", "documents", "examples", "text")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SPAN_FIELD_NUMBER: _ClassVar[int]
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    SHARED_LETTERS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    kind: str
    span: Span
    letters: int
    shared_letters: int
    documents: int
    examples: _containers.RepeatedScalarFieldContainer[str]
    text: str
    def __init__(self, kind: _Optional[str] = ..., span: _Optional[_Union[Span, _Mapping]] = ..., letters: _Optional[int] = ..., shared_letters: _Optional[int] = ..., documents: _Optional[int] = ..., examples: _Optional[_Iterable[str]] = ..., text: _Optional[str] = ...) -> None: ...

class Link(_message.Message):
    __slots__ = ("a", "b", "method", "score", "transposed")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    TRANSPOSED_FIELD_NUMBER: _ClassVar[int]
    a: Range
    b: Range
    method: str
    score: float
    transposed: bool
    def __init__(self, a: _Optional[_Union[Range, _Mapping]] = ..., b: _Optional[_Union[Range, _Mapping]] = ..., method: _Optional[str] = ..., score: _Optional[float] = ..., transposed: _Optional[bool] = ...) -> None: ...

class LinkScores(_message.Message):
    __slots__ = ("precision", "recall", "f1", "right", "found", "wanted")
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    F1_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    WANTED_FIELD_NUMBER: _ClassVar[int]
    precision: float
    recall: float
    f1: float
    right: int
    found: int
    wanted: int
    def __init__(self, precision: _Optional[float] = ..., recall: _Optional[float] = ..., f1: _Optional[float] = ..., right: _Optional[int] = ..., found: _Optional[int] = ..., wanted: _Optional[int] = ...) -> None: ...

class ListBlocksRequest(_message.Message):
    __slots__ = ("edition", "page_size", "page_token", "word")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    edition: str
    page_size: int
    page_token: str
    word: int
    def __init__(self, edition: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., word: _Optional[int] = ...) -> None: ...

class ListClustersRequest(_message.Message):
    __slots__ = ("collection", "job", "q", "document", "page_size", "page_token", "min_size")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    Q_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    job: str
    q: str
    document: str
    page_size: int
    page_token: str
    min_size: int
    def __init__(self, collection: _Optional[str] = ..., job: _Optional[str] = ..., q: _Optional[str] = ..., document: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., min_size: _Optional[int] = ...) -> None: ...

class ListCollectionsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListDependentsRequest(_message.Message):
    __slots__ = ("collection", "id", "replace")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: _containers.RepeatedScalarFieldContainer[str]
    replace: bool
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[_Iterable[str]] = ..., replace: _Optional[bool] = ...) -> None: ...

class ListDocumentsRequest(_message.Message):
    __slots__ = ("collection", "series", "language", "date_from", "date_to", "where", "page_size", "page_token", "id", "text")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    page_size: int
    page_token: str
    id: _containers.RepeatedScalarFieldContainer[str]
    text: bool
    def __init__(self, collection: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., id: _Optional[_Iterable[str]] = ..., text: _Optional[bool] = ...) -> None: ...

class ListDoubtsRequest(_message.Message):
    __slots__ = ("edition", "page_size", "page_token", "below")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BELOW_FIELD_NUMBER: _ClassVar[int]
    edition: str
    page_size: int
    page_token: str
    below: float
    def __init__(self, edition: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., below: _Optional[float] = ...) -> None: ...

class ListEditionsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "collection")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    collection: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., collection: _Optional[str] = ...) -> None: ...

class ListFamiliesRequest(_message.Message):
    __slots__ = ("collection", "series", "language", "date_from", "date_to", "where", "min_size", "max_size", "min_documents", "max_documents", "min_series", "max_series", "min_days", "max_days", "words", "forms", "order", "document", "other", "other_series", "family", "related_to", "min_length", "max_length", "min_similarity", "max_similarity", "review", "within_days", "page_size", "page_token", "copies")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    MAX_SERIES_FIELD_NUMBER: _ClassVar[int]
    MIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    OTHER_SERIES_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    RELATED_TO_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MIN_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    MAX_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    collection: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    min_size: int
    max_size: int
    min_documents: int
    max_documents: int
    min_series: int
    max_series: int
    min_days: int
    max_days: int
    words: str
    forms: str
    order: str
    document: str
    other: str
    other_series: str
    family: str
    related_to: str
    min_length: int
    max_length: int
    min_similarity: float
    max_similarity: float
    review: str
    within_days: int
    page_size: int
    page_token: str
    copies: int
    def __init__(self, collection: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., min_documents: _Optional[int] = ..., max_documents: _Optional[int] = ..., min_series: _Optional[int] = ..., max_series: _Optional[int] = ..., min_days: _Optional[int] = ..., max_days: _Optional[int] = ..., words: _Optional[str] = ..., forms: _Optional[str] = ..., order: _Optional[str] = ..., document: _Optional[str] = ..., other: _Optional[str] = ..., other_series: _Optional[str] = ..., family: _Optional[str] = ..., related_to: _Optional[str] = ..., min_length: _Optional[int] = ..., max_length: _Optional[int] = ..., min_similarity: _Optional[float] = ..., max_similarity: _Optional[float] = ..., review: _Optional[str] = ..., within_days: _Optional[int] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., copies: _Optional[int] = ...) -> None: ...

class ListFamilyEditsRequest(_message.Message):
    __slots__ = ("collection", "page_size", "page_token", "family")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    collection: str
    page_size: int
    page_token: str
    family: str
    def __init__(self, collection: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., family: _Optional[str] = ...) -> None: ...

class ListJobsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "collection", "state", "kind")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    collection: str
    state: str
    kind: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., collection: _Optional[str] = ..., state: _Optional[str] = ..., kind: _Optional[str] = ...) -> None: ...

class ListKeptChecksRequest(_message.Message):
    __slots__ = ("collection", "page_size", "page_token", "verdict", "deposit")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    DEPOSIT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    page_size: int
    page_token: str
    verdict: str
    deposit: str
    def __init__(self, collection: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., verdict: _Optional[str] = ..., deposit: _Optional[str] = ...) -> None: ...

class ListKeysRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListMatchesRequest(_message.Message):
    __slots__ = ("collection", "series", "language", "date_from", "date_to", "where", "min_size", "max_size", "min_documents", "max_documents", "min_series", "max_series", "min_days", "max_days", "words", "forms", "document", "other", "other_series", "family", "related_to", "min_length", "max_length", "min_similarity", "max_similarity", "review", "within_days", "order", "page_size", "page_token", "id", "text")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    MAX_SERIES_FIELD_NUMBER: _ClassVar[int]
    MIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    OTHER_SERIES_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    RELATED_TO_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MIN_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    MAX_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    min_size: int
    max_size: int
    min_documents: int
    max_documents: int
    min_series: int
    max_series: int
    min_days: int
    max_days: int
    words: str
    forms: str
    document: str
    other: str
    other_series: str
    family: str
    related_to: str
    min_length: int
    max_length: int
    min_similarity: float
    max_similarity: float
    review: str
    within_days: int
    order: str
    page_size: int
    page_token: str
    id: str
    text: bool
    def __init__(self, collection: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., min_documents: _Optional[int] = ..., max_documents: _Optional[int] = ..., min_series: _Optional[int] = ..., max_series: _Optional[int] = ..., min_days: _Optional[int] = ..., max_days: _Optional[int] = ..., words: _Optional[str] = ..., forms: _Optional[str] = ..., document: _Optional[str] = ..., other: _Optional[str] = ..., other_series: _Optional[str] = ..., family: _Optional[str] = ..., related_to: _Optional[str] = ..., min_length: _Optional[int] = ..., max_length: _Optional[int] = ..., min_similarity: _Optional[float] = ..., max_similarity: _Optional[float] = ..., review: _Optional[str] = ..., within_days: _Optional[int] = ..., order: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., id: _Optional[str] = ..., text: _Optional[bool] = ...) -> None: ...

class ListOmissionsRequest(_message.Message):
    __slots__ = ("edition", "page_size", "page_token", "witness", "kind")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    edition: str
    page_size: int
    page_token: str
    witness: str
    kind: str
    def __init__(self, edition: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., witness: _Optional[str] = ..., kind: _Optional[str] = ...) -> None: ...

class ListQuotationsRequest(_message.Message):
    __slots__ = ("collection", "against", "series", "language", "date_from", "date_to", "where", "document", "passage", "source", "parallels", "page_size", "page_token")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    PARALLELS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    collection: str
    against: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    document: str
    passage: str
    source: str
    parallels: bool
    page_size: int
    page_token: str
    def __init__(self, collection: _Optional[str] = ..., against: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., document: _Optional[str] = ..., passage: _Optional[str] = ..., source: _Optional[str] = ..., parallels: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListResultsRequest(_message.Message):
    __slots__ = ("id", "part", "page_size", "page_token")
    ID_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    id: str
    part: str
    page_size: int
    page_token: str
    def __init__(self, id: _Optional[str] = ..., part: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListReviewsRequest(_message.Message):
    __slots__ = ("collection", "page_size", "page_token")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    collection: str
    page_size: int
    page_token: str
    def __init__(self, collection: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListWebhooksRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class LookUpReply(_message.Message):
    __slots__ = ("job", "placements")
    JOB_FIELD_NUMBER: _ClassVar[int]
    PLACEMENTS_FIELD_NUMBER: _ClassVar[int]
    job: str
    placements: _containers.RepeatedCompositeFieldContainer[Placement]
    def __init__(self, job: _Optional[str] = ..., placements: _Optional[_Iterable[_Union[Placement, _Mapping]]] = ...) -> None: ...

class LookUpRequest(_message.Message):
    __slots__ = ("collection", "job", "texts")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    collection: str
    job: str
    texts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, collection: _Optional[str] = ..., job: _Optional[str] = ..., texts: _Optional[_Iterable[str]] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ("a", "b", "similarity", "family", "parts", "by", "a_language", "b_language")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    A_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    B_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    a: Span
    b: Span
    similarity: float
    family: str
    parts: _containers.RepeatedCompositeFieldContainer[Part]
    by: str
    a_language: str
    b_language: str
    def __init__(self, a: _Optional[_Union[Span, _Mapping]] = ..., b: _Optional[_Union[Span, _Mapping]] = ..., similarity: _Optional[float] = ..., family: _Optional[str] = ..., parts: _Optional[_Iterable[_Union[Part, _Mapping]]] = ..., by: _Optional[str] = ..., a_language: _Optional[str] = ..., b_language: _Optional[str] = ...) -> None: ...

class MatchOptions(_message.Message):
    __slots__ = ("profile", "equivalences", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ...) -> None: ...

class MatchPage(_message.Message):
    __slots__ = ("next_page_token", "matches")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    matches: _containers.RepeatedCompositeFieldContainer[StoredMatch]
    def __init__(self, next_page_token: _Optional[str] = ..., matches: _Optional[_Iterable[_Union[StoredMatch, _Mapping]]] = ...) -> None: ...

class MeaningIndexState(_message.Message):
    __slots__ = ("model", "documents", "unindexed", "bytes")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    BYTES_FIELD_NUMBER: _ClassVar[int]
    model: str
    documents: int
    unindexed: int
    bytes: int
    def __init__(self, model: _Optional[str] = ..., documents: _Optional[int] = ..., unindexed: _Optional[int] = ..., bytes: _Optional[int] = ...) -> None: ...

class Mend(_message.Message):
    __slots__ = ("id", "action", "word", "words", "at", "kind", "level", "omission", "text", "language", "created")
    ID_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    OMISSION_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    id: int
    action: str
    word: int
    words: int
    at: str
    kind: str
    level: int
    omission: str
    text: str
    language: str
    created: str
    def __init__(self, id: _Optional[int] = ..., action: _Optional[str] = ..., word: _Optional[int] = ..., words: _Optional[int] = ..., at: _Optional[str] = ..., kind: _Optional[str] = ..., level: _Optional[int] = ..., omission: _Optional[str] = ..., text: _Optional[str] = ..., language: _Optional[str] = ..., created: _Optional[str] = ...) -> None: ...

class MendEditionRequest(_message.Message):
    __slots__ = ("edition", "action", "word", "words", "kind", "level", "omission", "text", "language", "build")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    OMISSION_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    edition: str
    action: str
    word: int
    words: int
    kind: str
    level: int
    omission: str
    text: str
    language: str
    build: int
    def __init__(self, edition: _Optional[str] = ..., action: _Optional[str] = ..., word: _Optional[int] = ..., words: _Optional[int] = ..., kind: _Optional[str] = ..., level: _Optional[int] = ..., omission: _Optional[str] = ..., text: _Optional[str] = ..., language: _Optional[str] = ..., build: _Optional[int] = ...) -> None: ...

class MendPage(_message.Message):
    __slots__ = ("next_page_token", "mends")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    MENDS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    mends: _containers.RepeatedCompositeFieldContainer[Mend]
    def __init__(self, next_page_token: _Optional[str] = ..., mends: _Optional[_Iterable[_Union[Mend, _Mapping]]] = ...) -> None: ...

class MendRequest(_message.Message):
    __slots__ = ("edition", "mend")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    MEND_FIELD_NUMBER: _ClassVar[int]
    edition: str
    mend: int
    def __init__(self, edition: _Optional[str] = ..., mend: _Optional[int] = ...) -> None: ...

class MergeFamiliesRequest(_message.Message):
    __slots__ = ("collection", "id", "into")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    INTO_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    into: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., into: _Optional[str] = ...) -> None: ...

class MoveCopiesRequest(_message.Message):
    __slots__ = ("collection", "id", "documents", "starts", "into")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    STARTS_FIELD_NUMBER: _ClassVar[int]
    INTO_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    documents: _containers.RepeatedScalarFieldContainer[str]
    starts: _containers.RepeatedScalarFieldContainer[int]
    into: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., documents: _Optional[_Iterable[str]] = ..., starts: _Optional[_Iterable[int]] = ..., into: _Optional[str] = ...) -> None: ...

class NearCluster(_message.Message):
    __slots__ = ("cluster", "size", "similarity", "nearest", "nearest_text", "nearest_similarity")
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    NEAREST_FIELD_NUMBER: _ClassVar[int]
    NEAREST_TEXT_FIELD_NUMBER: _ClassVar[int]
    NEAREST_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    cluster: int
    size: int
    similarity: float
    nearest: str
    nearest_text: str
    nearest_similarity: float
    def __init__(self, cluster: _Optional[int] = ..., size: _Optional[int] = ..., similarity: _Optional[float] = ..., nearest: _Optional[str] = ..., nearest_text: _Optional[str] = ..., nearest_similarity: _Optional[float] = ...) -> None: ...

class NewKey(_message.Message):
    __slots__ = ("id", "name", "scope", "collections", "rate", "created", "expires", "revoked", "secret")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    COLLECTIONS_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_FIELD_NUMBER: _ClassVar[int]
    REVOKED_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    scope: str
    collections: _containers.RepeatedScalarFieldContainer[str]
    rate: float
    created: str
    expires: str
    revoked: str
    secret: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., scope: _Optional[str] = ..., collections: _Optional[_Iterable[str]] = ..., rate: _Optional[float] = ..., created: _Optional[str] = ..., expires: _Optional[str] = ..., revoked: _Optional[str] = ..., secret: _Optional[str] = ...) -> None: ...

class NewWebhook(_message.Message):
    __slots__ = ("id", "url", "collection", "created", "pending", "last_tried", "last_outcome", "secret")
    ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    LAST_TRIED_FIELD_NUMBER: _ClassVar[int]
    LAST_OUTCOME_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    id: str
    url: str
    collection: str
    created: str
    pending: int
    last_tried: str
    last_outcome: str
    secret: str
    def __init__(self, id: _Optional[str] = ..., url: _Optional[str] = ..., collection: _Optional[str] = ..., created: _Optional[str] = ..., pending: _Optional[int] = ..., last_tried: _Optional[str] = ..., last_outcome: _Optional[str] = ..., secret: _Optional[str] = ...) -> None: ...

class Ngram(_message.Message):
    __slots__ = ("ngram", "count", "probability", "document_count", "document_probability")
    NGRAM_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_COUNT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    ngram: str
    count: int
    probability: float
    document_count: int
    document_probability: float
    def __init__(self, ngram: _Optional[str] = ..., count: _Optional[int] = ..., probability: _Optional[float] = ..., document_count: _Optional[int] = ..., document_probability: _Optional[float] = ...) -> None: ...

class NgramCounts(_message.Message):
    __slots__ = ("note", "unindexed", "folded", "count", "documents", "log2_probability", "document_count", "document_log2_probability", "ngrams", "continuations")
    NOTE_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    FOLDED_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    LOG2_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_COUNT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_LOG2_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    NGRAMS_FIELD_NUMBER: _ClassVar[int]
    CONTINUATIONS_FIELD_NUMBER: _ClassVar[int]
    note: str
    unindexed: int
    folded: str
    count: int
    documents: int
    log2_probability: float
    document_count: int
    document_log2_probability: float
    ngrams: _containers.RepeatedCompositeFieldContainer[Ngram]
    continuations: _containers.RepeatedCompositeFieldContainer[Continuation]
    def __init__(self, note: _Optional[str] = ..., unindexed: _Optional[int] = ..., folded: _Optional[str] = ..., count: _Optional[int] = ..., documents: _Optional[int] = ..., log2_probability: _Optional[float] = ..., document_count: _Optional[int] = ..., document_log2_probability: _Optional[float] = ..., ngrams: _Optional[_Iterable[_Union[Ngram, _Mapping]]] = ..., continuations: _Optional[_Iterable[_Union[Continuation, _Mapping]]] = ...) -> None: ...

class NgramsRequest(_message.Message):
    __slots__ = ("collection", "q", "document")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    Q_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    q: str
    document: str
    def __init__(self, collection: _Optional[str] = ..., q: _Optional[str] = ..., document: _Optional[str] = ...) -> None: ...

class Note(_message.Message):
    __slots__ = ("id", "number", "word", "text")
    ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    id: str
    number: int
    word: int
    text: str
    def __init__(self, id: _Optional[str] = ..., number: _Optional[int] = ..., word: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class NotePage(_message.Message):
    __slots__ = ("next_page_token", "notes")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    notes: _containers.RepeatedCompositeFieldContainer[Note]
    def __init__(self, next_page_token: _Optional[str] = ..., notes: _Optional[_Iterable[_Union[Note, _Mapping]]] = ...) -> None: ...

class Numerals(_message.Message):
    __slots__ = ("letters", "order", "method")
    class LettersEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    letters: _containers.ScalarMap[str, int]
    order: str
    method: str
    def __init__(self, letters: _Optional[_Mapping[str, int]] = ..., order: _Optional[str] = ..., method: _Optional[str] = ...) -> None: ...

class Occurrence(_message.Message):
    __slots__ = ("document", "start", "end", "text", "snippet", "series", "title", "date", "language", "places")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SNIPPET_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    document: str
    start: int
    end: int
    text: str
    snippet: Snippet
    series: str
    title: str
    date: str
    language: str
    places: _containers.RepeatedCompositeFieldContainer[Place]
    def __init__(self, document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., snippet: _Optional[_Union[Snippet, _Mapping]] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., places: _Optional[_Iterable[_Union[Place, _Mapping]]] = ...) -> None: ...

class OmissionPage(_message.Message):
    __slots__ = ("next_page_token", "omissions")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    OMISSIONS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    omissions: _containers.RepeatedCompositeFieldContainer[OmittedText]
    def __init__(self, next_page_token: _Optional[str] = ..., omissions: _Optional[_Iterable[_Union[OmittedText, _Mapping]]] = ...) -> None: ...

class OmittedText(_message.Message):
    __slots__ = ("witness", "kind", "text", "word", "page", "label", "id")
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    witness: str
    kind: str
    text: str
    word: int
    page: int
    label: str
    id: str
    def __init__(self, witness: _Optional[str] = ..., kind: _Optional[str] = ..., text: _Optional[str] = ..., word: _Optional[int] = ..., page: _Optional[int] = ..., label: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class PageBreak(_message.Message):
    __slots__ = ("word", "label", "page")
    WORD_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    word: int
    label: str
    page: int
    def __init__(self, word: _Optional[int] = ..., label: _Optional[str] = ..., page: _Optional[int] = ...) -> None: ...

class PageBreakPage(_message.Message):
    __slots__ = ("next_page_token", "pages")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    pages: _containers.RepeatedCompositeFieldContainer[PageBreak]
    def __init__(self, next_page_token: _Optional[str] = ..., pages: _Optional[_Iterable[_Union[PageBreak, _Mapping]]] = ...) -> None: ...

class PageImage(_message.Message):
    __slots__ = ("witness", "page", "content")
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    witness: str
    page: int
    content: bytes
    def __init__(self, witness: _Optional[str] = ..., page: _Optional[int] = ..., content: _Optional[bytes] = ...) -> None: ...

class ParaphrasePair(_message.Message):
    __slots__ = ("id", "a", "b")
    ID_FIELD_NUMBER: _ClassVar[int]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    id: str
    a: str
    b: str
    def __init__(self, id: _Optional[str] = ..., a: _Optional[str] = ..., b: _Optional[str] = ...) -> None: ...

class ParaphrasePairsRequest(_message.Message):
    __slots__ = ("profile", "equivalences", "method", "language", "conllu", "threshold", "min_tags", "counts", "limit", "pairs")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CONLLU_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    MIN_TAGS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    method: str
    language: str
    conllu: bool
    threshold: float
    min_tags: int
    counts: bool
    limit: int
    pairs: _containers.RepeatedCompositeFieldContainer[ParaphrasePair]
    def __init__(self, profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., method: _Optional[str] = ..., language: _Optional[str] = ..., conllu: _Optional[bool] = ..., threshold: _Optional[float] = ..., min_tags: _Optional[int] = ..., counts: _Optional[bool] = ..., limit: _Optional[int] = ..., pairs: _Optional[_Iterable[_Union[ParaphrasePair, _Mapping]]] = ...) -> None: ...

class ParaphraseRequest(_message.Message):
    __slots__ = ("id", "a", "b", "profile", "equivalences", "method", "language", "conllu", "threshold", "min_tags", "counts", "limit")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CONLLU_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    MIN_TAGS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    id: str
    a: str
    b: str
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    method: str
    language: str
    conllu: bool
    threshold: float
    min_tags: int
    counts: bool
    limit: int
    def __init__(self, id: _Optional[str] = ..., a: _Optional[str] = ..., b: _Optional[str] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., method: _Optional[str] = ..., language: _Optional[str] = ..., conllu: _Optional[bool] = ..., threshold: _Optional[float] = ..., min_tags: _Optional[int] = ..., counts: _Optional[bool] = ..., limit: _Optional[int] = ...) -> None: ...

class Part(_message.Message):
    __slots__ = ("a_start", "a_end", "b_start", "b_end")
    A_START_FIELD_NUMBER: _ClassVar[int]
    A_END_FIELD_NUMBER: _ClassVar[int]
    B_START_FIELD_NUMBER: _ClassVar[int]
    B_END_FIELD_NUMBER: _ClassVar[int]
    a_start: int
    a_end: int
    b_start: int
    b_end: int
    def __init__(self, a_start: _Optional[int] = ..., a_end: _Optional[int] = ..., b_start: _Optional[int] = ..., b_end: _Optional[int] = ...) -> None: ...

class Passage(_message.Message):
    __slots__ = ("document", "start", "end", "text", "series", "title", "date", "source", "source_reason", "source_confidence", "metadata_json", "part", "language")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_REASON_FIELD_NUMBER: _ClassVar[int]
    SOURCE_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    METADATA_JSON_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    document: str
    start: int
    end: int
    text: str
    series: str
    title: str
    date: str
    source: int
    source_reason: str
    source_confidence: float
    metadata_json: str
    part: TextPart
    language: str
    def __init__(self, document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., source: _Optional[int] = ..., source_reason: _Optional[str] = ..., source_confidence: _Optional[float] = ..., metadata_json: _Optional[str] = ..., part: _Optional[_Union[TextPart, _Mapping]] = ..., language: _Optional[str] = ...) -> None: ...

class PassageDocument(_message.Message):
    __slots__ = ("document", "quotations")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    document: str
    quotations: int
    def __init__(self, document: _Optional[str] = ..., quotations: _Optional[int] = ...) -> None: ...

class PassageIndex(_message.Message):
    __slots__ = ("quotations", "passages", "documents", "years", "works")
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    YEARS_FIELD_NUMBER: _ClassVar[int]
    WORKS_FIELD_NUMBER: _ClassVar[int]
    quotations: int
    passages: _containers.RepeatedCompositeFieldContainer[QuotedPassage]
    documents: _containers.RepeatedCompositeFieldContainer[QuotingDocument]
    years: _containers.RepeatedCompositeFieldContainer[QuotingYear]
    works: _containers.RepeatedCompositeFieldContainer[QuotedWork]
    def __init__(self, quotations: _Optional[int] = ..., passages: _Optional[_Iterable[_Union[QuotedPassage, _Mapping]]] = ..., documents: _Optional[_Iterable[_Union[QuotingDocument, _Mapping]]] = ..., years: _Optional[_Iterable[_Union[QuotingYear, _Mapping]]] = ..., works: _Optional[_Iterable[_Union[QuotedWork, _Mapping]]] = ...) -> None: ...

class PassageYear(_message.Message):
    __slots__ = ("year", "quotations")
    YEAR_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    year: str
    quotations: int
    def __init__(self, year: _Optional[str] = ..., quotations: _Optional[int] = ...) -> None: ...

class PeriodCount(_message.Message):
    __slots__ = ("count", "documents", "all_documents", "letters", "per_million_letters", "date", "first_year", "last_year")
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    ALL_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    PER_MILLION_LETTERS_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    FIRST_YEAR_FIELD_NUMBER: _ClassVar[int]
    LAST_YEAR_FIELD_NUMBER: _ClassVar[int]
    count: int
    documents: int
    all_documents: int
    letters: int
    per_million_letters: float
    date: str
    first_year: int
    last_year: int
    def __init__(self, count: _Optional[int] = ..., documents: _Optional[int] = ..., all_documents: _Optional[int] = ..., letters: _Optional[int] = ..., per_million_letters: _Optional[float] = ..., date: _Optional[str] = ..., first_year: _Optional[int] = ..., last_year: _Optional[int] = ...) -> None: ...

class PhraseRequest(_message.Message):
    __slots__ = ("collection", "q", "match_case", "series", "language", "date_from", "date_to", "where", "exact", "whole_words", "by")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    Q_FIELD_NUMBER: _ClassVar[int]
    MATCH_CASE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    EXACT_FIELD_NUMBER: _ClassVar[int]
    WHOLE_WORDS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    collection: str
    q: str
    match_case: bool
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    exact: bool
    whole_words: bool
    by: str
    def __init__(self, collection: _Optional[str] = ..., q: _Optional[str] = ..., match_case: _Optional[bool] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., exact: _Optional[bool] = ..., whole_words: _Optional[bool] = ..., by: _Optional[str] = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ("page", "start", "end", "unit", "label", "image", "boxes")
    PAGE_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    BOXES_FIELD_NUMBER: _ClassVar[int]
    page: int
    start: int
    end: int
    unit: str
    label: str
    image: str
    boxes: _containers.RepeatedCompositeFieldContainer[Box]
    def __init__(self, page: _Optional[int] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., unit: _Optional[str] = ..., label: _Optional[str] = ..., image: _Optional[str] = ..., boxes: _Optional[_Iterable[_Union[Box, _Mapping]]] = ...) -> None: ...

class Placement(_message.Message):
    __slots__ = ("cluster", "candidates")
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    cluster: int
    candidates: _containers.RepeatedCompositeFieldContainer[NearCluster]
    def __init__(self, cluster: _Optional[int] = ..., candidates: _Optional[_Iterable[_Union[NearCluster, _Mapping]]] = ...) -> None: ...

class PosLcs(_message.Message):
    __slots__ = ("lcs_count", "lcs_acc_size", "acc_word_count", "sim_score")
    LCS_COUNT_FIELD_NUMBER: _ClassVar[int]
    LCS_ACC_SIZE_FIELD_NUMBER: _ClassVar[int]
    ACC_WORD_COUNT_FIELD_NUMBER: _ClassVar[int]
    SIM_SCORE_FIELD_NUMBER: _ClassVar[int]
    lcs_count: int
    lcs_acc_size: int
    acc_word_count: int
    sim_score: float
    def __init__(self, lcs_count: _Optional[int] = ..., lcs_acc_size: _Optional[int] = ..., acc_word_count: _Optional[int] = ..., sim_score: _Optional[float] = ...) -> None: ...

class PrepareIndexRequest(_message.Message):
    __slots__ = ("collection", "lacking", "whole")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    LACKING_FIELD_NUMBER: _ClassVar[int]
    WHOLE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    lacking: _containers.RepeatedScalarFieldContainer[str]
    whole: bool
    def __init__(self, collection: _Optional[str] = ..., lacking: _Optional[_Iterable[str]] = ..., whole: _Optional[bool] = ...) -> None: ...

class Prepared(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PreviewFilesRequest(_message.Message):
    __slots__ = ("id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "files")
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    files: _containers.RepeatedCompositeFieldContainer[File]
    def __init__(self, id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ...) -> None: ...

class Problem(_message.Message):
    __slots__ = ("type", "title", "status", "detail", "field")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    type: str
    title: str
    status: int
    detail: str
    field: str
    def __init__(self, type: _Optional[str] = ..., title: _Optional[str] = ..., status: _Optional[int] = ..., detail: _Optional[str] = ..., field: _Optional[str] = ...) -> None: ...

class Quotation(_message.Message):
    __slots__ = ("document", "start", "end", "text", "sources", "before", "after", "citation", "series", "title", "date")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    CITATION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    document: str
    start: int
    end: int
    text: str
    sources: _containers.RepeatedCompositeFieldContainer[QuotedSource]
    before: str
    after: str
    citation: str
    series: str
    title: str
    date: str
    def __init__(self, document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., sources: _Optional[_Iterable[_Union[QuotedSource, _Mapping]]] = ..., before: _Optional[str] = ..., after: _Optional[str] = ..., citation: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ...) -> None: ...

class QuotationFindingsRequest(_message.Message):
    __slots__ = ("collection", "against", "export")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    against: str
    export: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, collection: _Optional[str] = ..., against: _Optional[str] = ..., export: _Optional[_Iterable[str]] = ...) -> None: ...

class QuotationPage(_message.Message):
    __slots__ = ("next_page_token", "quotations")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    quotations: _containers.RepeatedCompositeFieldContainer[Quotation]
    def __init__(self, next_page_token: _Optional[str] = ..., quotations: _Optional[_Iterable[_Union[Quotation, _Mapping]]] = ...) -> None: ...

class QuotationQuery(_message.Message):
    __slots__ = ("collection", "against", "series", "language", "date_from", "date_to", "where", "document", "passage", "source", "parallels")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    PARALLELS_FIELD_NUMBER: _ClassVar[int]
    collection: str
    against: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    document: str
    passage: str
    source: str
    parallels: bool
    def __init__(self, collection: _Optional[str] = ..., against: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., document: _Optional[str] = ..., passage: _Optional[str] = ..., source: _Optional[str] = ..., parallels: _Optional[bool] = ...) -> None: ...

class QuotedPassage(_message.Message):
    __slots__ = ("citation", "work", "document", "start", "end", "text", "quotations", "parallels", "documents", "years")
    CITATION_FIELD_NUMBER: _ClassVar[int]
    WORK_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    PARALLELS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    YEARS_FIELD_NUMBER: _ClassVar[int]
    citation: str
    work: str
    document: str
    start: int
    end: int
    text: str
    quotations: int
    parallels: int
    documents: _containers.RepeatedCompositeFieldContainer[PassageDocument]
    years: _containers.RepeatedCompositeFieldContainer[PassageYear]
    def __init__(self, citation: _Optional[str] = ..., work: _Optional[str] = ..., document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., quotations: _Optional[int] = ..., parallels: _Optional[int] = ..., documents: _Optional[_Iterable[_Union[PassageDocument, _Mapping]]] = ..., years: _Optional[_Iterable[_Union[PassageYear, _Mapping]]] = ...) -> None: ...

class QuotedSource(_message.Message):
    __slots__ = ("citation", "document", "start", "end", "text", "similarity", "passages", "by")
    CITATION_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    citation: str
    document: str
    start: int
    end: int
    text: str
    similarity: float
    passages: _containers.RepeatedScalarFieldContainer[str]
    by: str
    def __init__(self, citation: _Optional[str] = ..., document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., similarity: _Optional[float] = ..., passages: _Optional[_Iterable[str]] = ..., by: _Optional[str] = ...) -> None: ...

class QuotedWork(_message.Message):
    __slots__ = ("name", "characters", "quotations", "strip", "peaks", "passages")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    STRIP_FIELD_NUMBER: _ClassVar[int]
    PEAKS_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    name: str
    characters: int
    quotations: int
    strip: _containers.RepeatedScalarFieldContainer[int]
    peaks: _containers.RepeatedScalarFieldContainer[int]
    passages: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, name: _Optional[str] = ..., characters: _Optional[int] = ..., quotations: _Optional[int] = ..., strip: _Optional[_Iterable[int]] = ..., peaks: _Optional[_Iterable[int]] = ..., passages: _Optional[_Iterable[int]] = ...) -> None: ...

class QuotingDocument(_message.Message):
    __slots__ = ("document", "quotations", "passages", "share", "year", "series", "title", "date")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    YEAR_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    document: str
    quotations: int
    passages: int
    share: float
    year: str
    series: str
    title: str
    date: str
    def __init__(self, document: _Optional[str] = ..., quotations: _Optional[int] = ..., passages: _Optional[int] = ..., share: _Optional[float] = ..., year: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ...) -> None: ...

class QuotingYear(_message.Message):
    __slots__ = ("year", "quotations", "documents", "characters")
    YEAR_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    year: str
    quotations: int
    documents: int
    characters: int
    def __init__(self, year: _Optional[str] = ..., quotations: _Optional[int] = ..., documents: _Optional[int] = ..., characters: _Optional[int] = ...) -> None: ...

class Range(_message.Message):
    __slots__ = ("start", "end")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...

class ReadColumnsRequest(_message.Message):
    __slots__ = ("files", "sheet", "encoding")
    FILES_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[File]
    sheet: str
    encoding: str
    def __init__(self, files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ...) -> None: ...

class ReadFilesReply(_message.Message):
    __slots__ = ("reading", "documents", "notes", "exports")
    READING_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    EXPORTS_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    notes: _containers.RepeatedScalarFieldContainer[str]
    exports: _containers.RepeatedCompositeFieldContainer[File]
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., notes: _Optional[_Iterable[str]] = ..., exports: _Optional[_Iterable[_Union[File, _Mapping]]] = ...) -> None: ...

class ReadFilesRequest(_message.Message):
    __slots__ = ("id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "files", "export")
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    files: _containers.RepeatedCompositeFieldContainer[File]
    export: str
    def __init__(self, id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., export: _Optional[str] = ...) -> None: ...

class ReadReport(_message.Message):
    __slots__ = ("unreadable", "faults", "skipped", "repeated", "without_metadata", "unused_metadata", "notes")
    UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    FAULTS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    REPEATED_FIELD_NUMBER: _ClassVar[int]
    WITHOUT_METADATA_FIELD_NUMBER: _ClassVar[int]
    UNUSED_METADATA_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    unreadable: _containers.RepeatedCompositeFieldContainer[UnreadableFile]
    faults: _containers.RepeatedCompositeFieldContainer[TextFaults]
    skipped: Tally
    repeated: Tally
    without_metadata: Tally
    unused_metadata: Tally
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, unreadable: _Optional[_Iterable[_Union[UnreadableFile, _Mapping]]] = ..., faults: _Optional[_Iterable[_Union[TextFaults, _Mapping]]] = ..., skipped: _Optional[_Union[Tally, _Mapping]] = ..., repeated: _Optional[_Union[Tally, _Mapping]] = ..., without_metadata: _Optional[_Union[Tally, _Mapping]] = ..., unused_metadata: _Optional[_Union[Tally, _Mapping]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class ReadSegmentRequest(_message.Message):
    __slots__ = ("collection", "segment", "offset")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SEGMENT_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    collection: str
    segment: str
    offset: int
    def __init__(self, collection: _Optional[str] = ..., segment: _Optional[str] = ..., offset: _Optional[int] = ...) -> None: ...

class RebuildEditionRequest(_message.Message):
    __slots__ = ("edition", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "texts", "documents", "files", "collection", "ids", "copies_of", "family", "cluster", "job", "max_copies", "remove", "method", "prefer")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    COPIES_OF_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    MAX_COPIES_FIELD_NUMBER: _ClassVar[int]
    REMOVE_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PREFER_FIELD_NUMBER: _ClassVar[int]
    edition: str
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    texts: _containers.RepeatedScalarFieldContainer[str]
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    collection: str
    ids: _containers.RepeatedScalarFieldContainer[str]
    copies_of: str
    family: str
    cluster: int
    job: str
    max_copies: int
    remove: _containers.RepeatedScalarFieldContainer[str]
    method: str
    prefer: str
    def __init__(self, edition: _Optional[str] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., texts: _Optional[_Iterable[str]] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., collection: _Optional[str] = ..., ids: _Optional[_Iterable[str]] = ..., copies_of: _Optional[str] = ..., family: _Optional[str] = ..., cluster: _Optional[int] = ..., job: _Optional[str] = ..., max_copies: _Optional[int] = ..., remove: _Optional[_Iterable[str]] = ..., method: _Optional[str] = ..., prefer: _Optional[str] = ...) -> None: ...

class ReferenceRequest(_message.Message):
    __slots__ = ("collection", "against")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    collection: str
    against: str
    def __init__(self, collection: _Optional[str] = ..., against: _Optional[str] = ...) -> None: ...

class ReferenceState(_message.Message):
    __slots__ = ("against", "quotations", "options", "last_run", "pending")
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    LAST_RUN_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    against: str
    quotations: int
    options: MatchOptions
    last_run: str
    pending: int
    def __init__(self, against: _Optional[str] = ..., quotations: _Optional[int] = ..., options: _Optional[_Union[MatchOptions, _Mapping]] = ..., last_run: _Optional[str] = ..., pending: _Optional[int] = ...) -> None: ...

class References(_message.Message):
    __slots__ = ("references",)
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    references: _containers.RepeatedCompositeFieldContainer[ReferenceState]
    def __init__(self, references: _Optional[_Iterable[_Union[ReferenceState, _Mapping]]] = ...) -> None: ...

class RejectedWitness(_message.Message):
    __slots__ = ("name", "reason")
    NAME_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    name: str
    reason: str
    def __init__(self, name: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class RelatedHit(_message.Message):
    __slots__ = ("document", "score", "jsd_similarity", "passages", "series", "title", "date", "language", "by")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    JSD_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    document: str
    score: float
    jsd_similarity: float
    passages: _containers.RepeatedCompositeFieldContainer[SharedPassage]
    series: str
    title: str
    date: str
    language: str
    by: str
    def __init__(self, document: _Optional[str] = ..., score: _Optional[float] = ..., jsd_similarity: _Optional[float] = ..., passages: _Optional[_Iterable[_Union[SharedPassage, _Mapping]]] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., by: _Optional[str] = ...) -> None: ...

class RelatedRanking(_message.Message):
    __slots__ = ("note", "unindexed", "hits")
    NOTE_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    HITS_FIELD_NUMBER: _ClassVar[int]
    note: str
    unindexed: int
    hits: _containers.RepeatedCompositeFieldContainer[RelatedHit]
    def __init__(self, note: _Optional[str] = ..., unindexed: _Optional[int] = ..., hits: _Optional[_Iterable[_Union[RelatedHit, _Mapping]]] = ...) -> None: ...

class RelatedRequest(_message.Message):
    __slots__ = ("collection", "limit", "method", "passages", "translations", "meaning", "series", "language", "date_from", "date_to", "where", "document")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    limit: int
    method: str
    passages: int
    translations: bool
    meaning: bool
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    document: str
    def __init__(self, collection: _Optional[str] = ..., limit: _Optional[int] = ..., method: _Optional[str] = ..., passages: _Optional[int] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., document: _Optional[str] = ...) -> None: ...

class RelatedToTextRequest(_message.Message):
    __slots__ = ("collection", "limit", "method", "passages", "translations", "meaning", "series", "language", "date_from", "date_to", "where", "text")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    limit: int
    method: str
    passages: int
    translations: bool
    meaning: bool
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    text: str
    def __init__(self, collection: _Optional[str] = ..., limit: _Optional[int] = ..., method: _Optional[str] = ..., passages: _Optional[int] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., text: _Optional[str] = ...) -> None: ...

class RemainingWork(_message.Message):
    __slots__ = ("kind", "count", "advice", "word")
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    kind: str
    count: int
    advice: str
    word: int
    def __init__(self, kind: _Optional[str] = ..., count: _Optional[int] = ..., advice: _Optional[str] = ..., word: _Optional[int] = ...) -> None: ...

class ReplaceDocumentRequest(_message.Message):
    __slots__ = ("collection", "id", "text", "series", "title", "date", "language", "metadata_json", "layout", "date_as_written", "force", "clear_metadata")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    METADATA_JSON_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    DATE_AS_WRITTEN_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    CLEAR_METADATA_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    text: str
    series: str
    title: str
    date: str
    language: str
    metadata_json: str
    layout: Layout
    date_as_written: str
    force: bool
    clear_metadata: bool
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., text: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., metadata_json: _Optional[str] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ..., date_as_written: _Optional[str] = ..., force: _Optional[bool] = ..., clear_metadata: _Optional[bool] = ...) -> None: ...

class ResultPage(_message.Message):
    __slots__ = ("next_page_token", "results_json")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    RESULTS_JSON_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    results_json: str
    def __init__(self, next_page_token: _Optional[str] = ..., results_json: _Optional[str] = ...) -> None: ...

class Review(_message.Message):
    __slots__ = ("id", "a", "b", "decision", "note", "created", "matches")
    ID_FIELD_NUMBER: _ClassVar[int]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    id: str
    a: ReviewedSpan
    b: ReviewedSpan
    decision: str
    note: str
    created: str
    matches: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., a: _Optional[_Union[ReviewedSpan, _Mapping]] = ..., b: _Optional[_Union[ReviewedSpan, _Mapping]] = ..., decision: _Optional[str] = ..., note: _Optional[str] = ..., created: _Optional[str] = ..., matches: _Optional[_Iterable[str]] = ...) -> None: ...

class ReviewMatchRequest(_message.Message):
    __slots__ = ("collection", "id", "decision", "note")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    decision: str
    note: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., decision: _Optional[str] = ..., note: _Optional[str] = ...) -> None: ...

class ReviewPage(_message.Message):
    __slots__ = ("next_page_token", "reviews")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    REVIEWS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    reviews: _containers.RepeatedCompositeFieldContainer[Review]
    def __init__(self, next_page_token: _Optional[str] = ..., reviews: _Optional[_Iterable[_Union[Review, _Mapping]]] = ...) -> None: ...

class ReviewRequest(_message.Message):
    __slots__ = ("collection", "id")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class ReviewedSpan(_message.Message):
    __slots__ = ("document", "start", "end")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    document: str
    start: int
    end: int
    def __init__(self, document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...

class SampleDocument(_message.Message):
    __slots__ = ("id", "characters", "opening", "series", "title", "date")
    ID_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    id: str
    characters: int
    opening: str
    series: str
    title: str
    date: str
    def __init__(self, id: _Optional[str] = ..., characters: _Optional[int] = ..., opening: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ...) -> None: ...

class ScoreCopiesRequest(_message.Message):
    __slots__ = ("edition", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "texts", "documents", "files", "collection", "ids", "copies_of", "family", "cluster", "job", "max_copies")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    COPIES_OF_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    MAX_COPIES_FIELD_NUMBER: _ClassVar[int]
    edition: str
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    texts: _containers.RepeatedScalarFieldContainer[str]
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    collection: str
    ids: _containers.RepeatedScalarFieldContainer[str]
    copies_of: str
    family: str
    cluster: int
    job: str
    max_copies: int
    def __init__(self, edition: _Optional[str] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., texts: _Optional[_Iterable[str]] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., collection: _Optional[str] = ..., ids: _Optional[_Iterable[str]] = ..., copies_of: _Optional[str] = ..., family: _Optional[str] = ..., cluster: _Optional[int] = ..., job: _Optional[str] = ..., max_copies: _Optional[int] = ...) -> None: ...

class SearchHit(_message.Message):
    __slots__ = ("document", "start", "end", "text", "snippet", "series", "title", "date", "language", "places", "score", "fit", "occurrences", "by")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SNIPPET_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    FIT_FIELD_NUMBER: _ClassVar[int]
    OCCURRENCES_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    document: str
    start: int
    end: int
    text: str
    snippet: Snippet
    series: str
    title: str
    date: str
    language: str
    places: _containers.RepeatedCompositeFieldContainer[Place]
    score: float
    fit: float
    occurrences: int
    by: str
    def __init__(self, document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., snippet: _Optional[_Union[Snippet, _Mapping]] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., places: _Optional[_Iterable[_Union[Place, _Mapping]]] = ..., score: _Optional[float] = ..., fit: _Optional[float] = ..., occurrences: _Optional[int] = ..., by: _Optional[str] = ...) -> None: ...

class SearchRanking(_message.Message):
    __slots__ = ("note", "unindexed", "hits")
    NOTE_FIELD_NUMBER: _ClassVar[int]
    UNINDEXED_FIELD_NUMBER: _ClassVar[int]
    HITS_FIELD_NUMBER: _ClassVar[int]
    note: str
    unindexed: int
    hits: _containers.RepeatedCompositeFieldContainer[SearchHit]
    def __init__(self, note: _Optional[str] = ..., unindexed: _Optional[int] = ..., hits: _Optional[_Iterable[_Union[SearchHit, _Mapping]]] = ...) -> None: ...

class SearchRequest(_message.Message):
    __slots__ = ("collection", "q", "match_case", "context", "series", "language", "date_from", "date_to", "where", "limit", "method", "meaning")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    Q_FIELD_NUMBER: _ClassVar[int]
    MATCH_CASE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    collection: str
    q: str
    match_case: bool
    context: int
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    limit: int
    method: str
    meaning: bool
    def __init__(self, collection: _Optional[str] = ..., q: _Optional[str] = ..., match_case: _Optional[bool] = ..., context: _Optional[int] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., limit: _Optional[int] = ..., method: _Optional[str] = ..., meaning: _Optional[bool] = ...) -> None: ...

class SegmentPart(_message.Message):
    __slots__ = ("content",)
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    def __init__(self, content: _Optional[bytes] = ...) -> None: ...

class SentencePair(_message.Message):
    __slots__ = ("a", "b", "a_text", "b_text", "score", "structure", "words")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    A_TEXT_FIELD_NUMBER: _ClassVar[int]
    B_TEXT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    STRUCTURE_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    a: Range
    b: Range
    a_text: str
    b_text: str
    score: float
    structure: _containers.RepeatedScalarFieldContainer[str]
    words: _containers.RepeatedCompositeFieldContainer[SharedWord]
    def __init__(self, a: _Optional[_Union[Range, _Mapping]] = ..., b: _Optional[_Union[Range, _Mapping]] = ..., a_text: _Optional[str] = ..., b_text: _Optional[str] = ..., score: _Optional[float] = ..., structure: _Optional[_Iterable[str]] = ..., words: _Optional[_Iterable[_Union[SharedWord, _Mapping]]] = ...) -> None: ...

class SeriesCount(_message.Message):
    __slots__ = ("series", "documents")
    SERIES_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    series: str
    documents: int
    def __init__(self, series: _Optional[str] = ..., documents: _Optional[int] = ...) -> None: ...

class SeriesCounts(_message.Message):
    __slots__ = ("series",)
    SERIES_FIELD_NUMBER: _ClassVar[int]
    series: _containers.RepeatedCompositeFieldContainer[SeriesCount]
    def __init__(self, series: _Optional[_Iterable[_Union[SeriesCount, _Mapping]]] = ...) -> None: ...

class SeriesPair(_message.Message):
    __slots__ = ("a", "b", "families", "a_to_b", "b_to_a", "a_title", "b_title")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    FAMILIES_FIELD_NUMBER: _ClassVar[int]
    A_TO_B_FIELD_NUMBER: _ClassVar[int]
    B_TO_A_FIELD_NUMBER: _ClassVar[int]
    A_TITLE_FIELD_NUMBER: _ClassVar[int]
    B_TITLE_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    families: int
    a_to_b: int
    b_to_a: int
    a_title: str
    b_title: str
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ..., families: _Optional[int] = ..., a_to_b: _Optional[int] = ..., b_to_a: _Optional[int] = ..., a_title: _Optional[str] = ..., b_title: _Optional[str] = ...) -> None: ...

class SeriesPairs(_message.Message):
    __slots__ = ("pairs", "total")
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    pairs: _containers.RepeatedCompositeFieldContainer[SeriesPair]
    total: int
    def __init__(self, pairs: _Optional[_Iterable[_Union[SeriesPair, _Mapping]]] = ..., total: _Optional[int] = ...) -> None: ...

class SeriesPairsRequest(_message.Message):
    __slots__ = ("collection", "series", "language", "date_from", "date_to", "where", "min_size", "max_size", "min_documents", "max_documents", "min_series", "max_series", "min_days", "max_days", "words", "forms", "document", "other", "other_series", "family", "related_to", "min_length", "max_length", "min_similarity", "max_similarity", "review", "within_days", "limit")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    MIN_SIZE_FIELD_NUMBER: _ClassVar[int]
    MAX_SIZE_FIELD_NUMBER: _ClassVar[int]
    MIN_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MIN_SERIES_FIELD_NUMBER: _ClassVar[int]
    MAX_SERIES_FIELD_NUMBER: _ClassVar[int]
    MIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    MAX_DAYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    OTHER_SERIES_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    RELATED_TO_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MIN_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    MAX_SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    min_size: int
    max_size: int
    min_documents: int
    max_documents: int
    min_series: int
    max_series: int
    min_days: int
    max_days: int
    words: str
    forms: str
    document: str
    other: str
    other_series: str
    family: str
    related_to: str
    min_length: int
    max_length: int
    min_similarity: float
    max_similarity: float
    review: str
    within_days: int
    limit: int
    def __init__(self, collection: _Optional[str] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., min_size: _Optional[int] = ..., max_size: _Optional[int] = ..., min_documents: _Optional[int] = ..., max_documents: _Optional[int] = ..., min_series: _Optional[int] = ..., max_series: _Optional[int] = ..., min_days: _Optional[int] = ..., max_days: _Optional[int] = ..., words: _Optional[str] = ..., forms: _Optional[str] = ..., document: _Optional[str] = ..., other: _Optional[str] = ..., other_series: _Optional[str] = ..., family: _Optional[str] = ..., related_to: _Optional[str] = ..., min_length: _Optional[int] = ..., max_length: _Optional[int] = ..., min_similarity: _Optional[float] = ..., max_similarity: _Optional[float] = ..., review: _Optional[str] = ..., within_days: _Optional[int] = ..., limit: _Optional[int] = ...) -> None: ...

class SharedPassage(_message.Message):
    __slots__ = ("a", "b", "similarity", "excerpt", "parts", "by", "a_language", "b_language")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    EXCERPT_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    A_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    B_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    a: Span
    b: Span
    similarity: float
    excerpt: str
    parts: _containers.RepeatedCompositeFieldContainer[Part]
    by: str
    a_language: str
    b_language: str
    def __init__(self, a: _Optional[_Union[Span, _Mapping]] = ..., b: _Optional[_Union[Span, _Mapping]] = ..., similarity: _Optional[float] = ..., excerpt: _Optional[str] = ..., parts: _Optional[_Iterable[_Union[Part, _Mapping]]] = ..., by: _Optional[str] = ..., a_language: _Optional[str] = ..., b_language: _Optional[str] = ...) -> None: ...

class SharedWord(_message.Message):
    __slots__ = ("a", "b", "word")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    a: Range
    b: Range
    word: str
    def __init__(self, a: _Optional[_Union[Range, _Mapping]] = ..., b: _Optional[_Union[Range, _Mapping]] = ..., word: _Optional[str] = ...) -> None: ...

class Snippet(_message.Message):
    __slots__ = ("start", "end", "text")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    text: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class Source(_message.Message):
    __slots__ = ("document", "relation", "coverage", "source_coverage", "similarity", "matches", "series", "title", "date", "language", "paraphrase", "identical", "difference", "shared_authors", "dismissed")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    RELATION_FIELD_NUMBER: _ClassVar[int]
    COVERAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PARAPHRASE_FIELD_NUMBER: _ClassVar[int]
    IDENTICAL_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    SHARED_AUTHORS_FIELD_NUMBER: _ClassVar[int]
    DISMISSED_FIELD_NUMBER: _ClassVar[int]
    document: str
    relation: str
    coverage: float
    source_coverage: float
    similarity: float
    matches: _containers.RepeatedCompositeFieldContainer[DepositMatch]
    series: str
    title: str
    date: str
    language: str
    paraphrase: Verdict
    identical: bool
    difference: str
    shared_authors: _containers.RepeatedScalarFieldContainer[str]
    dismissed: bool
    def __init__(self, document: _Optional[str] = ..., relation: _Optional[str] = ..., coverage: _Optional[float] = ..., source_coverage: _Optional[float] = ..., similarity: _Optional[float] = ..., matches: _Optional[_Iterable[_Union[DepositMatch, _Mapping]]] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., paraphrase: _Optional[_Union[Verdict, _Mapping]] = ..., identical: _Optional[bool] = ..., difference: _Optional[str] = ..., shared_authors: _Optional[_Iterable[str]] = ..., dismissed: _Optional[bool] = ...) -> None: ...

class Span(_message.Message):
    __slots__ = ("document", "start", "end", "places")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    document: str
    start: int
    end: int
    places: _containers.RepeatedCompositeFieldContainer[Place]
    def __init__(self, document: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., places: _Optional[_Iterable[_Union[Place, _Mapping]]] = ...) -> None: ...

class SplitFamilyRequest(_message.Message):
    __slots__ = ("collection", "id", "documents", "starts")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    STARTS_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    documents: _containers.RepeatedScalarFieldContainer[str]
    starts: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., documents: _Optional[_Iterable[str]] = ..., starts: _Optional[_Iterable[int]] = ...) -> None: ...

class StoredDocument(_message.Message):
    __slots__ = ("id", "characters", "added", "series", "title", "date", "language", "metadata_json", "text", "layout", "date_as_written")
    ID_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    METADATA_JSON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    DATE_AS_WRITTEN_FIELD_NUMBER: _ClassVar[int]
    id: str
    characters: int
    added: str
    series: str
    title: str
    date: str
    language: str
    metadata_json: str
    text: str
    layout: Layout
    date_as_written: str
    def __init__(self, id: _Optional[str] = ..., characters: _Optional[int] = ..., added: _Optional[str] = ..., series: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., metadata_json: _Optional[str] = ..., text: _Optional[str] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ..., date_as_written: _Optional[str] = ...) -> None: ...

class StoredEdition(_message.Message):
    __slots__ = ("id", "title", "collection", "created", "changed", "build", "words", "options", "corrections", "summary", "unplaced", "mends", "with_images")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    CORRECTIONS_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    UNPLACED_FIELD_NUMBER: _ClassVar[int]
    MENDS_FIELD_NUMBER: _ClassVar[int]
    WITH_IMAGES_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    collection: str
    created: str
    changed: str
    build: int
    words: int
    options: EditionOptions
    corrections: int
    summary: EditionSummary
    unplaced: int
    mends: int
    with_images: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., collection: _Optional[str] = ..., created: _Optional[str] = ..., changed: _Optional[str] = ..., build: _Optional[int] = ..., words: _Optional[int] = ..., options: _Optional[_Union[EditionOptions, _Mapping]] = ..., corrections: _Optional[int] = ..., summary: _Optional[_Union[EditionSummary, _Mapping]] = ..., unplaced: _Optional[int] = ..., mends: _Optional[int] = ..., with_images: _Optional[_Iterable[str]] = ...) -> None: ...

class StoredMatch(_message.Message):
    __slots__ = ("a", "b", "similarity", "family", "parts", "by", "a_language", "b_language", "id", "review", "review_id", "note", "a_text", "b_text")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    A_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    B_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    REVIEW_ID_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    A_TEXT_FIELD_NUMBER: _ClassVar[int]
    B_TEXT_FIELD_NUMBER: _ClassVar[int]
    a: Span
    b: Span
    similarity: float
    family: str
    parts: _containers.RepeatedCompositeFieldContainer[Part]
    by: str
    a_language: str
    b_language: str
    id: str
    review: str
    review_id: str
    note: str
    a_text: str
    b_text: str
    def __init__(self, a: _Optional[_Union[Span, _Mapping]] = ..., b: _Optional[_Union[Span, _Mapping]] = ..., similarity: _Optional[float] = ..., family: _Optional[str] = ..., parts: _Optional[_Iterable[_Union[Part, _Mapping]]] = ..., by: _Optional[str] = ..., a_language: _Optional[str] = ..., b_language: _Optional[str] = ..., id: _Optional[str] = ..., review: _Optional[str] = ..., review_id: _Optional[str] = ..., note: _Optional[str] = ..., a_text: _Optional[str] = ..., b_text: _Optional[str] = ...) -> None: ...

class Stretch(_message.Message):
    __slots__ = ("text", "differs", "change", "instead_of", "unshared")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    DIFFERS_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    INSTEAD_OF_FIELD_NUMBER: _ClassVar[int]
    UNSHARED_FIELD_NUMBER: _ClassVar[int]
    text: str
    differs: bool
    change: str
    instead_of: str
    unshared: bool
    def __init__(self, text: _Optional[str] = ..., differs: _Optional[bool] = ..., change: _Optional[str] = ..., instead_of: _Optional[str] = ..., unshared: _Optional[bool] = ...) -> None: ...

class StructureDoubt(_message.Message):
    __slots__ = ("word", "about", "reason", "text")
    WORD_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    word: int
    about: str
    reason: str
    text: str
    def __init__(self, word: _Optional[int] = ..., about: _Optional[str] = ..., reason: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class StructureDoubtPage(_message.Message):
    __slots__ = ("next_page_token", "build", "total", "doubts")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    DOUBTS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    build: int
    total: int
    doubts: _containers.RepeatedCompositeFieldContainer[StructureDoubt]
    def __init__(self, next_page_token: _Optional[str] = ..., build: _Optional[int] = ..., total: _Optional[int] = ..., doubts: _Optional[_Iterable[_Union[StructureDoubt, _Mapping]]] = ...) -> None: ...

class SubmitCheckRequest(_message.Message):
    __slots__ = ("collection", "translations", "meaning", "preset", "min_length", "tolerance", "boilerplate", "series", "language", "date_from", "date_to", "where", "exclude_self", "exclude", "copies", "paraphrase", "texts", "id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "documents", "files", "unreadable")
    class WhereEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    BOILERPLATE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DATE_FROM_FIELD_NUMBER: _ClassVar[int]
    DATE_TO_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_SELF_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    PARAPHRASE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    collection: str
    translations: bool
    meaning: bool
    preset: str
    min_length: int
    tolerance: float
    boilerplate: _containers.RepeatedScalarFieldContainer[str]
    series: _containers.RepeatedScalarFieldContainer[str]
    language: str
    date_from: str
    date_to: str
    where: _containers.ScalarMap[str, str]
    exclude_self: bool
    exclude: _containers.RepeatedScalarFieldContainer[str]
    copies: int
    paraphrase: bool
    texts: bool
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    unreadable: _containers.RepeatedCompositeFieldContainer[UnreadableFile]
    def __init__(self, collection: _Optional[str] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., preset: _Optional[str] = ..., min_length: _Optional[int] = ..., tolerance: _Optional[float] = ..., boilerplate: _Optional[_Iterable[str]] = ..., series: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., date_from: _Optional[str] = ..., date_to: _Optional[str] = ..., where: _Optional[_Mapping[str, str]] = ..., exclude_self: _Optional[bool] = ..., exclude: _Optional[_Iterable[str]] = ..., copies: _Optional[int] = ..., paraphrase: _Optional[bool] = ..., texts: _Optional[bool] = ..., id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., unreadable: _Optional[_Iterable[_Union[UnreadableFile, _Mapping]]] = ...) -> None: ...

class Suggestion(_message.Message):
    __slots__ = ("start", "end", "before", "after", "reason")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    before: str
    after: str
    reason: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., before: _Optional[str] = ..., after: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class SweepReply(_message.Message):
    __slots__ = ("reading", "trials", "plot")
    READING_FIELD_NUMBER: _ClassVar[int]
    TRIALS_FIELD_NUMBER: _ClassVar[int]
    PLOT_FIELD_NUMBER: _ClassVar[int]
    reading: ReadReport
    trials: _containers.RepeatedCompositeFieldContainer[SweepTrial]
    plot: str
    def __init__(self, reading: _Optional[_Union[ReadReport, _Mapping]] = ..., trials: _Optional[_Iterable[_Union[SweepTrial, _Mapping]]] = ..., plot: _Optional[str] = ...) -> None: ...

class SweepRequest(_message.Message):
    __slots__ = ("id_column", "text_column", "series_column", "date_column", "date_order", "sheet", "encoding", "input_format", "front_and_back", "pages", "skip_unreadable", "metadata", "ocr", "ocr_language", "texts", "documents", "files", "profile", "equivalences", "memory", "scheduler", "method", "measure", "keep_case", "keep_diacritics", "keep_punctuation", "unit", "truth", "shingles", "thresholds")
    class EquivalencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    TEXT_COLUMN_FIELD_NUMBER: _ClassVar[int]
    SERIES_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_COLUMN_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    FRONT_AND_BACK_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    SKIP_UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    OCR_FIELD_NUMBER: _ClassVar[int]
    OCR_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENCES_FIELD_NUMBER: _ClassVar[int]
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    SCHEDULER_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MEASURE_FIELD_NUMBER: _ClassVar[int]
    KEEP_CASE_FIELD_NUMBER: _ClassVar[int]
    KEEP_DIACRITICS_FIELD_NUMBER: _ClassVar[int]
    KEEP_PUNCTUATION_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    TRUTH_FIELD_NUMBER: _ClassVar[int]
    SHINGLES_FIELD_NUMBER: _ClassVar[int]
    THRESHOLDS_FIELD_NUMBER: _ClassVar[int]
    id_column: str
    text_column: str
    series_column: str
    date_column: str
    date_order: str
    sheet: str
    encoding: str
    input_format: str
    front_and_back: bool
    pages: bool
    skip_unreadable: bool
    metadata: File
    ocr: bool
    ocr_language: str
    texts: _containers.RepeatedScalarFieldContainer[str]
    documents: _containers.RepeatedCompositeFieldContainer[Document]
    files: _containers.RepeatedCompositeFieldContainer[File]
    profile: str
    equivalences: _containers.ScalarMap[str, str]
    memory: str
    scheduler: str
    method: str
    measure: str
    keep_case: bool
    keep_diacritics: bool
    keep_punctuation: bool
    unit: str
    truth: str
    shingles: _containers.RepeatedScalarFieldContainer[int]
    thresholds: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, id_column: _Optional[str] = ..., text_column: _Optional[str] = ..., series_column: _Optional[str] = ..., date_column: _Optional[str] = ..., date_order: _Optional[str] = ..., sheet: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., front_and_back: _Optional[bool] = ..., pages: _Optional[bool] = ..., skip_unreadable: _Optional[bool] = ..., metadata: _Optional[_Union[File, _Mapping]] = ..., ocr: _Optional[bool] = ..., ocr_language: _Optional[str] = ..., texts: _Optional[_Iterable[str]] = ..., documents: _Optional[_Iterable[_Union[Document, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., profile: _Optional[str] = ..., equivalences: _Optional[_Mapping[str, str]] = ..., memory: _Optional[str] = ..., scheduler: _Optional[str] = ..., method: _Optional[str] = ..., measure: _Optional[str] = ..., keep_case: _Optional[bool] = ..., keep_diacritics: _Optional[bool] = ..., keep_punctuation: _Optional[bool] = ..., unit: _Optional[str] = ..., truth: _Optional[str] = ..., shingles: _Optional[_Iterable[int]] = ..., thresholds: _Optional[_Iterable[float]] = ...) -> None: ...

class SweepTrial(_message.Message):
    __slots__ = ("ari", "v_measure", "homogeneity", "completeness", "purity", "group_purity", "overclustering", "texts", "groups", "shingle", "threshold", "clusters", "largest")
    ARI_FIELD_NUMBER: _ClassVar[int]
    V_MEASURE_FIELD_NUMBER: _ClassVar[int]
    HOMOGENEITY_FIELD_NUMBER: _ClassVar[int]
    COMPLETENESS_FIELD_NUMBER: _ClassVar[int]
    PURITY_FIELD_NUMBER: _ClassVar[int]
    GROUP_PURITY_FIELD_NUMBER: _ClassVar[int]
    OVERCLUSTERING_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    SHINGLE_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    LARGEST_FIELD_NUMBER: _ClassVar[int]
    ari: float
    v_measure: float
    homogeneity: float
    completeness: float
    purity: float
    group_purity: float
    overclustering: float
    texts: int
    groups: int
    shingle: int
    threshold: float
    clusters: int
    largest: int
    def __init__(self, ari: _Optional[float] = ..., v_measure: _Optional[float] = ..., homogeneity: _Optional[float] = ..., completeness: _Optional[float] = ..., purity: _Optional[float] = ..., group_purity: _Optional[float] = ..., overclustering: _Optional[float] = ..., texts: _Optional[int] = ..., groups: _Optional[int] = ..., shingle: _Optional[int] = ..., threshold: _Optional[float] = ..., clusters: _Optional[int] = ..., largest: _Optional[int] = ...) -> None: ...

class SynopsisCell(_message.Message):
    __slots__ = ("stretches",)
    STRETCHES_FIELD_NUMBER: _ClassVar[int]
    stretches: _containers.RepeatedCompositeFieldContainer[Stretch]
    def __init__(self, stretches: _Optional[_Iterable[_Union[Stretch, _Mapping]]] = ...) -> None: ...

class SynopsisReply(_message.Message):
    __slots__ = ("rows", "cut_short")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    CUT_SHORT_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[SynopsisRow]
    cut_short: bool
    def __init__(self, rows: _Optional[_Iterable[_Union[SynopsisRow, _Mapping]]] = ..., cut_short: _Optional[bool] = ...) -> None: ...

class SynopsisRequest(_message.Message):
    __slots__ = ("texts", "max_length", "languages")
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    max_length: int
    languages: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, texts: _Optional[_Iterable[str]] = ..., max_length: _Optional[int] = ..., languages: _Optional[_Iterable[str]] = ...) -> None: ...

class SynopsisRow(_message.Message):
    __slots__ = ("cells",)
    CELLS_FIELD_NUMBER: _ClassVar[int]
    cells: _containers.RepeatedCompositeFieldContainer[SynopsisCell]
    def __init__(self, cells: _Optional[_Iterable[_Union[SynopsisCell, _Mapping]]] = ...) -> None: ...

class TablePreview(_message.Message):
    __slots__ = ("sheets", "sheet", "columns", "rows_json", "id_column")
    SHEETS_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    ROWS_JSON_FIELD_NUMBER: _ClassVar[int]
    ID_COLUMN_FIELD_NUMBER: _ClassVar[int]
    sheets: _containers.RepeatedScalarFieldContainer[str]
    sheet: str
    columns: _containers.RepeatedScalarFieldContainer[str]
    rows_json: str
    id_column: str
    def __init__(self, sheets: _Optional[_Iterable[str]] = ..., sheet: _Optional[str] = ..., columns: _Optional[_Iterable[str]] = ..., rows_json: _Optional[str] = ..., id_column: _Optional[str] = ...) -> None: ...

class Tally(_message.Message):
    __slots__ = ("count", "names")
    COUNT_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    count: int
    names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, count: _Optional[int] = ..., names: _Optional[_Iterable[str]] = ...) -> None: ...

class TextFaults(_message.Message):
    __slots__ = ("document", "pages", "pages_without_text", "garbled_pages")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    PAGES_WITHOUT_TEXT_FIELD_NUMBER: _ClassVar[int]
    GARBLED_PAGES_FIELD_NUMBER: _ClassVar[int]
    document: str
    pages: int
    pages_without_text: _containers.RepeatedScalarFieldContainer[int]
    garbled_pages: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, document: _Optional[str] = ..., pages: _Optional[int] = ..., pages_without_text: _Optional[_Iterable[int]] = ..., garbled_pages: _Optional[_Iterable[int]] = ...) -> None: ...

class TextPart(_message.Message):
    __slots__ = ("start", "end")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    start: float
    end: float
    def __init__(self, start: _Optional[float] = ..., end: _Optional[float] = ...) -> None: ...

class Thresholds(_message.Message):
    __slots__ = ("review_coverage", "review_with_quotations", "review_letters", "review_unread")
    REVIEW_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    REVIEW_WITH_QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_LETTERS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_UNREAD_FIELD_NUMBER: _ClassVar[int]
    review_coverage: float
    review_with_quotations: float
    review_letters: int
    review_unread: float
    def __init__(self, review_coverage: _Optional[float] = ..., review_with_quotations: _Optional[float] = ..., review_letters: _Optional[int] = ..., review_unread: _Optional[float] = ...) -> None: ...

class TrainVectorsRequest(_message.Message):
    __slots__ = ("collection", "dimensions", "epochs", "min_count")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    DIMENSIONS_FIELD_NUMBER: _ClassVar[int]
    EPOCHS_FIELD_NUMBER: _ClassVar[int]
    MIN_COUNT_FIELD_NUMBER: _ClassVar[int]
    collection: str
    dimensions: int
    epochs: int
    min_count: int
    def __init__(self, collection: _Optional[str] = ..., dimensions: _Optional[int] = ..., epochs: _Optional[int] = ..., min_count: _Optional[int] = ...) -> None: ...

class Undone(_message.Message):
    __slots__ = ("kind", "correction", "restored", "mend")
    KIND_FIELD_NUMBER: _ClassVar[int]
    CORRECTION_FIELD_NUMBER: _ClassVar[int]
    RESTORED_FIELD_NUMBER: _ClassVar[int]
    MEND_FIELD_NUMBER: _ClassVar[int]
    kind: str
    correction: Correction
    restored: _containers.RepeatedCompositeFieldContainer[Correction]
    mend: Mend
    def __init__(self, kind: _Optional[str] = ..., correction: _Optional[_Union[Correction, _Mapping]] = ..., restored: _Optional[_Iterable[_Union[Correction, _Mapping]]] = ..., mend: _Optional[_Union[Mend, _Mapping]] = ...) -> None: ...

class UnreadableFile(_message.Message):
    __slots__ = ("id", "reason")
    ID_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    id: str
    reason: str
    def __init__(self, id: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class UpdateCollectionRequest(_message.Message):
    __slots__ = ("collection", "review_coverage", "review_with_quotations", "review_letters", "review_unread", "translations", "meaning", "description")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    REVIEW_COVERAGE_FIELD_NUMBER: _ClassVar[int]
    REVIEW_WITH_QUOTATIONS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_LETTERS_FIELD_NUMBER: _ClassVar[int]
    REVIEW_UNREAD_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    collection: str
    review_coverage: float
    review_with_quotations: float
    review_letters: int
    review_unread: float
    translations: bool
    meaning: bool
    description: str
    def __init__(self, collection: _Optional[str] = ..., review_coverage: _Optional[float] = ..., review_with_quotations: _Optional[float] = ..., review_letters: _Optional[int] = ..., review_unread: _Optional[float] = ..., translations: _Optional[bool] = ..., meaning: _Optional[bool] = ..., description: _Optional[str] = ...) -> None: ...

class UpdateEditionRequest(_message.Message):
    __slots__ = ("edition", "title", "author", "language", "pages_from", "notes_from")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PAGES_FROM_FIELD_NUMBER: _ClassVar[int]
    NOTES_FROM_FIELD_NUMBER: _ClassVar[int]
    edition: str
    title: str
    author: str
    language: str
    pages_from: str
    notes_from: str
    def __init__(self, edition: _Optional[str] = ..., title: _Optional[str] = ..., author: _Optional[str] = ..., language: _Optional[str] = ..., pages_from: _Optional[str] = ..., notes_from: _Optional[str] = ...) -> None: ...

class UploadDocumentRequest(_message.Message):
    __slots__ = ("collection", "id", "files", "title", "date", "series", "language", "metadata_json", "encoding", "input_format", "replace", "create", "force", "clear_metadata")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    METADATA_JSON_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    INPUT_FORMAT_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    CREATE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    CLEAR_METADATA_FIELD_NUMBER: _ClassVar[int]
    collection: str
    id: str
    files: _containers.RepeatedCompositeFieldContainer[File]
    title: str
    date: str
    series: str
    language: str
    metadata_json: str
    encoding: str
    input_format: str
    replace: bool
    create: bool
    force: bool
    clear_metadata: bool
    def __init__(self, collection: _Optional[str] = ..., id: _Optional[str] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., series: _Optional[str] = ..., language: _Optional[str] = ..., metadata_json: _Optional[str] = ..., encoding: _Optional[str] = ..., input_format: _Optional[str] = ..., replace: _Optional[bool] = ..., create: _Optional[bool] = ..., force: _Optional[bool] = ..., clear_metadata: _Optional[bool] = ...) -> None: ...

class UploadVectorsRequest(_message.Message):
    __slots__ = ("collection", "files")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    collection: str
    files: _containers.RepeatedCompositeFieldContainer[File]
    def __init__(self, collection: _Optional[str] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ...) -> None: ...

class ValueCount(_message.Message):
    __slots__ = ("value", "count")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    value: str
    count: int
    def __init__(self, value: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class VectorsInfo(_message.Message):
    __slots__ = ("collection", "words", "subwords", "dimensions", "created")
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    SUBWORDS_FIELD_NUMBER: _ClassVar[int]
    DIMENSIONS_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    collection: str
    words: int
    subwords: int
    dimensions: int
    created: str
    def __init__(self, collection: _Optional[str] = ..., words: _Optional[int] = ..., subwords: _Optional[int] = ..., dimensions: _Optional[int] = ..., created: _Optional[str] = ...) -> None: ...

class Verdict(_message.Message):
    __slots__ = ("id", "score", "reused", "threshold", "coverage", "language", "basis", "sentences", "pos_lcs", "notes")
    ID_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    REUSED_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    COVERAGE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    POS_LCS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    id: str
    score: float
    reused: bool
    threshold: float
    coverage: float
    language: str
    basis: str
    sentences: _containers.RepeatedCompositeFieldContainer[SentencePair]
    pos_lcs: PosLcs
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., score: _Optional[float] = ..., reused: _Optional[bool] = ..., threshold: _Optional[float] = ..., coverage: _Optional[float] = ..., language: _Optional[str] = ..., basis: _Optional[str] = ..., sentences: _Optional[_Iterable[_Union[SentencePair, _Mapping]]] = ..., pos_lcs: _Optional[_Union[PosLcs, _Mapping]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class Verdicts(_message.Message):
    __slots__ = ("verdicts",)
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    verdicts: _containers.RepeatedCompositeFieldContainer[Verdict]
    def __init__(self, verdicts: _Optional[_Iterable[_Union[Verdict, _Mapping]]] = ...) -> None: ...

class Webhook(_message.Message):
    __slots__ = ("id", "url", "collection", "created", "pending", "last_tried", "last_outcome")
    ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    COLLECTION_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    LAST_TRIED_FIELD_NUMBER: _ClassVar[int]
    LAST_OUTCOME_FIELD_NUMBER: _ClassVar[int]
    id: str
    url: str
    collection: str
    created: str
    pending: int
    last_tried: str
    last_outcome: str
    def __init__(self, id: _Optional[str] = ..., url: _Optional[str] = ..., collection: _Optional[str] = ..., created: _Optional[str] = ..., pending: _Optional[int] = ..., last_tried: _Optional[str] = ..., last_outcome: _Optional[str] = ...) -> None: ...

class WebhookPage(_message.Message):
    __slots__ = ("next_page_token", "webhooks")
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WEBHOOKS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    webhooks: _containers.RepeatedCompositeFieldContainer[Webhook]
    def __init__(self, next_page_token: _Optional[str] = ..., webhooks: _Optional[_Iterable[_Union[Webhook, _Mapping]]] = ...) -> None: ...

class WebhookRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class WitnessReading(_message.Message):
    __slots__ = ("witness", "text", "page", "label")
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    witness: str
    text: str
    page: int
    label: str
    def __init__(self, witness: _Optional[str] = ..., text: _Optional[str] = ..., page: _Optional[int] = ..., label: _Optional[str] = ...) -> None: ...

class WitnessSummary(_message.Message):
    __slots__ = ("name", "characters", "pages", "weight", "coverage", "agreement", "identity")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    COVERAGE_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    name: str
    characters: int
    pages: int
    weight: float
    coverage: float
    agreement: float
    identity: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, name: _Optional[str] = ..., characters: _Optional[int] = ..., pages: _Optional[int] = ..., weight: _Optional[float] = ..., coverage: _Optional[float] = ..., agreement: _Optional[float] = ..., identity: _Optional[_Iterable[float]] = ...) -> None: ...

class WordAlignment(_message.Message):
    __slots__ = ("id", "links", "unlinked_a", "unlinked_b", "corrections", "corrected_text", "corrected_file", "scores", "export", "notes", "sentences")
    ID_FIELD_NUMBER: _ClassVar[int]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    UNLINKED_A_FIELD_NUMBER: _ClassVar[int]
    UNLINKED_B_FIELD_NUMBER: _ClassVar[int]
    CORRECTIONS_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_TEXT_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FILE_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    EXPORT_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    id: str
    links: _containers.RepeatedCompositeFieldContainer[Link]
    unlinked_a: _containers.RepeatedCompositeFieldContainer[Range]
    unlinked_b: _containers.RepeatedCompositeFieldContainer[Range]
    corrections: _containers.RepeatedCompositeFieldContainer[Suggestion]
    corrected_text: str
    corrected_file: File
    scores: LinkScores
    export: File
    notes: _containers.RepeatedScalarFieldContainer[str]
    sentences: _containers.RepeatedCompositeFieldContainer[Part]
    def __init__(self, id: _Optional[str] = ..., links: _Optional[_Iterable[_Union[Link, _Mapping]]] = ..., unlinked_a: _Optional[_Iterable[_Union[Range, _Mapping]]] = ..., unlinked_b: _Optional[_Iterable[_Union[Range, _Mapping]]] = ..., corrections: _Optional[_Iterable[_Union[Suggestion, _Mapping]]] = ..., corrected_text: _Optional[str] = ..., corrected_file: _Optional[_Union[File, _Mapping]] = ..., scores: _Optional[_Union[LinkScores, _Mapping]] = ..., export: _Optional[_Union[File, _Mapping]] = ..., notes: _Optional[_Iterable[str]] = ..., sentences: _Optional[_Iterable[_Union[Part, _Mapping]]] = ...) -> None: ...

class WordAlignments(_message.Message):
    __slots__ = ("alignments", "scores")
    ALIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    alignments: _containers.RepeatedCompositeFieldContainer[WordAlignment]
    scores: LinkScores
    def __init__(self, alignments: _Optional[_Iterable[_Union[WordAlignment, _Mapping]]] = ..., scores: _Optional[_Union[LinkScores, _Mapping]] = ...) -> None: ...

class WordDetail(_message.Message):
    __slots__ = ("build", "word", "correction")
    BUILD_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    CORRECTION_FIELD_NUMBER: _ClassVar[int]
    build: int
    word: Doubt
    correction: int
    def __init__(self, build: _Optional[int] = ..., word: _Optional[_Union[Doubt, _Mapping]] = ..., correction: _Optional[int] = ...) -> None: ...

class WordPair(_message.Message):
    __slots__ = ("gold", "possible", "id", "a", "b", "passage", "layout")
    GOLD_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    gold: _containers.RepeatedCompositeFieldContainer[KnownLink]
    possible: _containers.RepeatedCompositeFieldContainer[KnownLink]
    id: str
    a: str
    b: str
    passage: Match
    layout: Layout
    def __init__(self, gold: _Optional[_Iterable[_Union[KnownLink, _Mapping]]] = ..., possible: _Optional[_Iterable[_Union[KnownLink, _Mapping]]] = ..., id: _Optional[str] = ..., a: _Optional[str] = ..., b: _Optional[str] = ..., passage: _Optional[_Union[Match, _Mapping]] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ...) -> None: ...

class WordRequest(_message.Message):
    __slots__ = ("edition", "word")
    EDITION_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    edition: str
    word: int
    def __init__(self, edition: _Optional[str] = ..., word: _Optional[int] = ...) -> None: ...

class YearCount(_message.Message):
    __slots__ = ("count", "documents", "all_documents", "letters", "per_million_letters", "date", "year")
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    ALL_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    LETTERS_FIELD_NUMBER: _ClassVar[int]
    PER_MILLION_LETTERS_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    YEAR_FIELD_NUMBER: _ClassVar[int]
    count: int
    documents: int
    all_documents: int
    letters: int
    per_million_letters: float
    date: str
    year: int
    def __init__(self, count: _Optional[int] = ..., documents: _Optional[int] = ..., all_documents: _Optional[int] = ..., letters: _Optional[int] = ..., per_million_letters: _Optional[float] = ..., date: _Optional[str] = ..., year: _Optional[int] = ...) -> None: ...
