def refusal(response):
    """The status and code of a failure, after checking that it has the API's shape."""
    body = response.json()
    assert body["ok"] is False
    assert 0 < len(body["error"]) <= 400
    return response.status_code, body["code"]
