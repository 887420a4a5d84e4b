// What the generated client uses of the packages collection, http, intl and meta. Only requests of JSON work.

import 'dart:convert';
import 'dart:io';
import 'dart:typed_data';

const immutable = Object();

class DeepCollectionEquality {
  const DeepCollectionEquality();
  bool equals(Object? one, Object? other) => throw UnimplementedError();
}

class DateFormat {
  DateFormat(String pattern);
  String format(DateTime date) => throw UnimplementedError();
}

class ClientException implements Exception {}

abstract class MultipartFile {
  int get length;
  Stream<List<int>> finalize();
}

class AbortableRequest {
  AbortableRequest(this.method, this.url, {Future<void>? abortTrigger});
  final String method;
  final Uri url;
  final headers = <String, String>{};
  String body = '';
  late dynamic bodyBytes, bodyFields, contentLength, fields, files, sink;
}

class MultipartRequest extends AbortableRequest {
  MultipartRequest(super.method, super.url, {super.abortTrigger});
}

typedef AbortableStreamedRequest = AbortableRequest;
typedef AbortableMultipartRequest = MultipartRequest;

class Client {
  Future<HttpClientResponse> send(AbortableRequest request) async {
    final sent = await HttpClient().openUrl(request.method, request.url), body = utf8.encode(request.body);
    request.headers.forEach(sent.headers.set);
    return (sent..persistentConnection = false..contentLength = body.length..add(body)).close();
  }
}

class Response {
  Response(this.statusCode, this.headers, this.bodyBytes);
  final int statusCode;
  final Map<String, String> headers;
  final Uint8List bodyBytes;
  String get body => utf8.decode(bodyBytes);

  static Future<Response> fromStream(HttpClientResponse answer) async {
    final bytes = Uint8List.fromList(await answer.expand((chunk) => chunk).toList());
    return Response(answer.statusCode, {'content-type': '${answer.headers.contentType}'}, bytes);
  }
}
