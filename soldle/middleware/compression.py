from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware import gzip

ONE_PACKET = 1100


class GZipMiddleware(gzip.GZipMiddleware):
    """Compresses replies, except those that already fit in one packet, such as a guess's."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) <= ONE_PACKET:
            return response
        return super().process_response(request, response)
