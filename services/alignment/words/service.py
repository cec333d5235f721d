"""Link words, and keep the vectors that help. The store is loaded only by calls that need it."""

from functools import partial
from typing import TYPE_CHECKING

from pecia.services.alignment.words.pair import Aligner, by_meaning
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.compute.spill import private_folder
from pecia.shared.context import Context
from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.jobs import Deleted, Job
from pecia.shared.contracts.vectors import (
    TRAINING,
    TrainVectorsRequest,
    UploadVectorsRequest,
    VectorsInfo,
)
from pecia.shared.contracts.words import (
    AlignMatchRequest,
    AlignOptions,
    AlignPairsRequest,
    AlignRequest,
    LinkScores,
    WordAlignment,
    WordAlignments,
    WordPair,
)

if TYPE_CHECKING:
    from pecia.shared.jobs.running import RunningJob


def align(context: Context, request: AlignRequest) -> WordAlignment:
    return _aligner(context, request, [request]).align(request)


def align_pairs(context: Context, request: AlignPairsRequest) -> WordAlignments:
    alignments = parallel_map(_aligner(context, request, request.pairs).align, request.pairs)
    scores = LinkScores.pooled(one.scores for one in alignments)
    return WordAlignments(alignments=alignments, scores=scores)


def align_match(context: Context, request: AlignMatchRequest) -> WordAlignment:
    from pecia.services.alignment.words.stored import corrected_layout, matched_texts

    a, b = matched_texts(context.store, request)
    known = {"passage": request.passage, "gold": request.gold, "possible": request.possible}
    pair = WordPair.model_construct(None, a=a, b=b, **known)
    if request.corrected_format:
        pair.layout = corrected_layout(context.store, request)
    return _aligner(context, request, [pair]).align(pair)


def _aligner(context: Context, options: AlignOptions, pairs: list[WordPair]) -> Aligner:
    model = vectors = None
    if any(by_meaning(options, pair) for pair in pairs):
        from pecia.shared.meaning.model import model_of

        model = model_of(context)
    if options.vectors is not None:
        from pecia.services.alignment.words.stored import load_vectors

        vectors = load_vectors(context.store, options.vectors)
    return Aligner(options, vectors, model)


def train_vectors(context: Context, request: TrainVectorsRequest) -> Job:
    from pecia.services.alignment.words.fasttext import gensim_models
    from pecia.shared.store.collections import collection_named

    gensim_models()
    with context.store.write() as connection:
        key = collection_named(connection, request.collection).key
        return context.jobs.submit(TRAINING, request, collection_key=key)


def run_vectors(context: Context, request: TrainVectorsRequest, job: "RunningJob") -> VectorsInfo:
    from pecia.services.alignment.words.fasttext import folded_words, train
    from pecia.services.alignment.words.origins import names_by_document
    from pecia.services.alignment.words.stored import collection_texts, save_vectors
    from pecia.shared.store.collections import collection_named

    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
    texts = partial(collection_texts, context.store, collection)
    model = train(lambda: (text for _, text in texts()), request)
    names = names_by_document(model, ((serial, folded_words(text)) for serial, text in texts()))
    with job.write() as connection:
        return save_vectors(connection, collection, model, names)


def upload_vectors(context: Context, request: UploadVectorsRequest) -> VectorsInfo:
    from pecia.services.alignment.words.fasttext import read_model
    from pecia.services.alignment.words.stored import save_vectors
    from pecia.shared.store.collections import collection_named, create_if_absent

    with private_folder() as folder:
        path = folder / "model"
        path.write_bytes(request.files[0].content)
        model = read_model(path, request.files[0].name)
    with context.store.write() as connection:
        create_if_absent(connection, request.collection)
        collection = collection_named(connection, request.collection, lock=True)
        return save_vectors(connection, collection, model)


def get_vectors(context: Context, request: CollectionRequest) -> VectorsInfo:
    from pecia.services.alignment.words.stored import describe_vectors

    return describe_vectors(context.store, request.collection)


def delete_vectors(context: Context, request: CollectionRequest) -> Deleted:
    from pecia.services.alignment.words.stored import remove_vectors

    remove_vectors(context.store, request.collection)
    return Deleted()
