openapi: 3.1.0
info:
  title: Othello
  description: |-
    Legal moves, an opponent, analysis, perfect endgames, game records and reviews. No state is kept between requests.

    A score is the final disc difference, with the empty squares going to the winner, for the player to move in the position asked about. JSON is recognised by its content, so no content type is needed. A null counts as no value, unknown fields are refused, and every error is a `Problem`.
  license:
    name: MIT
    identifier: MIT
  version: 1.3.0
servers:
- url: .
  description: The service that serves this document
paths:
  /v1/legal-moves:
    get:
      tags:
      - rules
      summary: List the legal moves, cacheably
      description: A State from a reply is accepted as the request.
      operationId: get_legal_moves
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - rules
      summary: List the legal moves
      description: A State from a reply is accepted as the request.
      operationId: legal_moves
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PositionRequest'
            example:
              moves: f5d6
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/play:
    get:
      tags:
      - rules
      summary: Play one move or several, cacheably
      description: |-
        Give `move` or `moves`. A forced pass may be left out: if only the opponent can move, a square is the
        opponent's move. One illegal move fails the whole request.
      operationId: get_play
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6
      - name: move
        in: query
        description: One move, in place of `moves`.
        required: false
        schema:
          type: string
      - name: states
        in: query
        description: Whether to add the state before each turn
        required: false
        schema:
          type: boolean
          description: Whether to add the state before each turn
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayReply'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - rules
      summary: Play one move or several
      description: |-
        Give `move` or `moves`. A forced pass may be left out: if only the opponent can move, a square is the
        opponent's move. One illegal move fails the whole request.
      operationId: play
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayRequest'
            example:
              moves: f5d6
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayReply'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/script:
    post:
      tags:
      - rules
      summary: Run a command script
      description: |-
        The language of UVa Online Judge problem 220: `L` lists the legal moves, `Mrc` plays row r and column c, and
        `Q` prints the board. Give a whole `script`, or a position and `commands`. A text body is a script, and gets
        the judge's text, or JSON with `Accept: application/json`. A script with an error gives no output.
      operationId: run_script
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScriptRequest'
            example:
              board: start
              commands:
              - L
              - M34
              - Q
          text/plain:
            schema:
              type: string
            example: |
              1
              --------
              --------
              --------
              ---WB---
              ---BW---
              --------
              --------
              --------
              B
              L
              M34
              Q
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScriptReply'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/solve:
    get:
      tags:
      - search
      summary: Play a position to the end, cacheably
      description: |-
        The default policy, `greedy`, is a heuristic, so in a small endgame the proven result stands beside it. `perfect`
        gives the proven result or the error `not_solved_in_time`. A text body is a list of endgames, and gets one winner a line.
      operationId: get_solve
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
        example: --OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
      - name: policy
        in: query
        description: greedy (the default, a heuristic), greedy_no_pass or perfect
        required: false
        schema:
          $ref: '#/components/schemas/Policy'
          description: greedy (the default, a heuristic), greedy_no_pass or perfect
        example: perfect
      - name: time_limit_ms
        in: query
        description: Includes waiting for a thread. The default is 10000, or on the command line none
        required: false
        schema:
          type: integer
          description: Includes waiting for a thread. The default is 10000, or on the command line none
          minimum: 1
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolveReply'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - search
      summary: Play a position to the end
      description: |-
        The default policy, `greedy`, is a heuristic, so in a small endgame the proven result stands beside it. `perfect`
        gives the proven result or the error `not_solved_in_time`. A text body is a list of endgames, and gets one winner a line.
      operationId: solve
      parameters:
      - name: policy
        in: query
        description: greedy (the default, a heuristic), greedy_no_pass or perfect
        required: false
        schema:
          $ref: '#/components/schemas/Policy'
          description: greedy (the default, a heuristic), greedy_no_pass or perfect
        example: perfect
      - name: time_limit_ms
        in: query
        description: Includes waiting for a thread. The default is 10000, or on the command line none
        required: false
        schema:
          type: integer
          description: Includes waiting for a thread. The default is 10000, or on the command line none
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            example:
              board: --OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X
              policy: perfect
          text/plain:
            schema:
              type: string
            example: |
              wwwbbbbw
              wwwwwwww
              wwwwwbwb
              wwwwbwbb
              wwwwbbeb
              wwwwwbbe
              wwbbbwbb
              wwwwwwww
              black
              endofinput
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolveReply'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/analyze:
    get:
      tags:
      - search
      summary: Score every move, cacheably
      description: |-
        Answers within the time limit with the deepest result that it finished. Only `exact: true` is proven. With
        `Accept: text/event-stream`, each `progress` event holds the reply as it stands, and `result` the last.
      operationId: get_analyze
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6c3
      - name: time_limit_ms
        in: query
        description: How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
        required: false
        schema:
          type: integer
          description: How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
          minimum: 1
        example: 100
      - name: depth
        in: query
        description: The most moves to look ahead. Up to 14, a finished analysis is the same every time
        required: false
        schema:
          type: integer
          description: The most moves to look ahead. Up to 14, a finished analysis is the same every time
          maximum: 60
          minimum: 1
      - name: top
        in: query
        description: Score only this many best moves, which gets deeper
        required: false
        schema:
          type: integer
          description: Score only this many best moves, which gets deeper
          minimum: 1
      - name: book
        in: query
        description: Whether the answer may come from the opening book. The default is true, unless there is a depth
        required: false
        schema:
          type: boolean
          description: Whether the answer may come from the opening book. The default is true, unless there is a depth
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Accel-Buffering:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnalyzeReply'
            text/event-stream:
              schema:
                type: string
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - search
      summary: Score every move
      description: |-
        Answers within the time limit with the deepest result that it finished. Only `exact: true` is proven. With
        `Accept: text/event-stream`, each `progress` event holds the reply as it stands, and `result` the last.
      operationId: analyze
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalyzeRequest'
            example:
              moves: f5d6c3
              time_limit_ms: 100
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Accel-Buffering:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnalyzeReply'
            text/event-stream:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/move:
    get:
      tags:
      - search
      summary: Choose the engine's move, cacheably
      description: |-
        No time is spent on scoring the others. Levels 1 to 9 draw their moves from a model of people, and are as
        strong on any machine. A finished game is the error `illegal_move`.
      operationId: get_move
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6c3
      - name: level
        in: query
        description: 'From 1, a beginner, to 9 in tenths, such as 3.5; or 10, the default: full strength within the time limit'
        required: false
        schema:
          type: number
          description: 'From 1, a beginner, to 9 in tenths, such as 3.5; or 10, the default: full strength within the time limit'
          maximum: 10
          minimum: 1
        example: 5
      - name: seed
        in: query
        description: Below level 10 and in the book, the same seed gives the same move within one release
        required: false
        schema:
          type: integer
          description: Below level 10 and in the book, the same seed gives the same move within one release
          maximum: 4294967295
          minimum: 0
      - name: time_limit_ms
        in: query
        description: Includes waiting for a thread. The default is 1000
        required: false
        schema:
          type: integer
          description: Includes waiting for a thread. The default is 1000
          minimum: 1
      - name: book
        in: query
        description: Whether level 10's move may come from the opening book. The default is true
        required: false
        schema:
          type: boolean
          description: Whether level 10's move may come from the opening book. The default is true
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveReply'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - search
      summary: Choose the engine's move
      description: |-
        No time is spent on scoring the others. Levels 1 to 9 draw their moves from a model of people, and are as
        strong on any machine. A finished game is the error `illegal_move`.
      operationId: move
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              level: 5
              moves: f5d6c3
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveReply'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/outcome:
    get:
      tags:
      - search
      summary: Prove who wins, cacheably
      description: |-
        This is quicker than proving by how much. Running out of time is the error `not_solved_in_time`, with the
        `bounds` that had been proven.
      operationId: get_outcome
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
        example: --OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
      - name: komi
        in: query
        description: Taken from the mover's score before it is judged, so 28 asks whether that is above, at or below +28
        required: false
        schema:
          type: integer
          description: Taken from the mover's score before it is judged, so 28 asks whether that is above, at or below +28
          maximum: 64
          minimum: -64
      - name: time_limit_ms
        in: query
        description: Includes waiting for a thread. The default is 10000
        required: false
        schema:
          type: integer
          description: Includes waiting for a thread. The default is 10000
          minimum: 1
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OutcomeReply'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - search
      summary: Prove who wins
      description: |-
        This is quicker than proving by how much. Running out of time is the error `not_solved_in_time`, with the
        `bounds` that had been proven.
      operationId: outcome
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OutcomeRequest'
            example:
              board: --OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OutcomeReply'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/opening:
    get:
      tags:
      - search
      summary: Make a random level opening, cacheably
      description: Random moves from the usual start, which leave the game within two discs of level.
      operationId: get_opening
      parameters:
      - name: seed
        in: query
        description: The same seed gives the same opening within one release
        required: false
        schema:
          type: integer
          description: The same seed gives the same opening within one release
          maximum: 4294967295
          minimum: 0
        example: 1
      - name: length
        in: query
        description: How many moves, from 1 to 20. The default is 8
        required: false
        schema:
          type: integer
          description: How many moves, from 1 to 20. The default is 8
          maximum: 20
          minimum: 1
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpeningReply'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - search
      summary: Make a random level opening
      description: Random moves from the usual start, which leave the game within two discs of level.
      operationId: opening
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpeningRequest'
            example:
              seed: 1
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpeningReply'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/explain:
    get:
      tags:
      - search
      summary: Say how good a move is, and why, cacheably
      description: Gives one turn of a review, for any position and legal `move`.
      operationId: get_explain
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6c3d3c4
      - name: move
        in: query
        description: The move to explain, which is played after `moves`.
        required: false
        schema:
          type: string
        example: g6
      - name: against
        in: query
        description: A legal square to compare the move with, in place of the best one
        required: false
        schema:
          type: string
          description: A legal square to compare the move with, in place of the best one
      - name: time_limit_ms
        in: query
        description: How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
        required: false
        schema:
          type: integer
          description: How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
          minimum: 1
      - name: depth
        in: query
        description: A fixed amount of work, from 1 to 20, which gives the same answer every time
        required: false
        schema:
          type: integer
          description: A fixed amount of work, from 1 to 20, which gives the same answer every time
          maximum: 20
          minimum: 1
        example: 10
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TurnReview'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - search
      summary: Say how good a move is, and why
      description: Gives one turn of a review, for any position and legal `move`.
      operationId: explain
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExplainRequest'
            example:
              depth: 10
              move: g6
              moves: f5d6c3d3c4
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TurnReview'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/puzzle:
    get:
      tags:
      - search
      summary: Set an endgame puzzle, cacheably
      description: A position from a game as people play it, with three or more legal moves of which exactly one is proven to win.
      operationId: get_puzzle
      parameters:
      - name: seed
        in: query
        description: The same seed gives the same puzzle within one release, so a date such as 20261231 makes a daily one
        required: false
        schema:
          type: integer
          description: The same seed gives the same puzzle within one release, so a date such as 20261231 makes a daily one
          maximum: 4294967295
          minimum: 0
        example: 20261231
      - name: empties
        in: query
        description: How many squares are empty, from 4 to 16. The default is 8
        required: false
        schema:
          type: integer
          description: How many squares are empty, from 4 to 16. The default is 8
          maximum: 16
          minimum: 4
      - name: difficulty
        in: query
        description: 'easy, medium (the default) or hard: how few people would find the move'
        required: false
        schema:
          $ref: '#/components/schemas/Difficulty'
          description: 'easy, medium (the default) or hard: how few people would find the move'
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleReply'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - search
      summary: Set an endgame puzzle
      description: A position from a game as people play it, with three or more legal moves of which exactly one is proven to win.
      operationId: puzzle
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PuzzleRequest'
            example:
              seed: 20261231
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleReply'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/replay:
    post:
      tags:
      - games
      summary: Replay a file of game records
      description: |-
        Reads transcripts, links, CSV, PGN, GGF, SGF, WTHOR, JSON and GTP logs. A game that cannot be replayed has an
        `error` in its place and does not stop the others, unless `output` asks for a file.
      operationId: replay
      parameters:
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
      - name: format
        in: query
        description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        required: false
        schema:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
      - name: encoding
        in: query
        description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        required: false
        schema:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
      - name: game
        in: query
        description: Only this game of the file, from 1
        required: false
        schema:
          type: integer
          description: Only this game of the file, from 1
          minimum: 1
      - name: output
        in: query
        description: json; tree, which adds comments and variations; or the games as transcript, pgn, ggf or sgf
        required: false
        schema:
          $ref: '#/components/schemas/RecordOutput'
          description: json; tree, which adds comments and variations; or the games as transcript, pgn, ggf or sgf
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayRequest'
            example:
              record: d3c3b3d2e1d6d7e3f4
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: d3c3b3d2e1d6d7e3f4
          text/plain:
            schema:
              type: string
            example: d3c3b3d2e1d6d7e3f4
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Record-Encoding:
              schema:
                type: string
              description: That of the file, unless that is Unicode. If `encoding` was not given, it is a guess
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReplayReply'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/games:
    post:
      tags:
      - games
      summary: List the games of a file
      description: Reads what `/v1/replay` does, and gives a short row for each game. `/v1/replay` with `game` then has all of one.
      operationId: games
      parameters:
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
      - name: format
        in: query
        description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        required: false
        schema:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
      - name: encoding
        in: query
        description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        required: false
        schema:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
      - name: player
        in: query
        description: Only the games of a player whose name has these words, in any order and case, with or without accents
        required: false
        schema:
          type: string
          description: Only the games of a player whose name has these words, in any order and case, with or without accents
          maxLength: 200
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GamesRequest'
            example:
              record: d3c3b3d2e1d6d7e3f4
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: d3c3b3d2e1d6d7e3f4
          text/plain:
            schema:
              type: string
            example: d3c3b3d2e1d6d7e3f4
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Record-Encoding:
              schema:
                type: string
              description: That of the file, unless that is Unicode. If `encoding` was not given, it is a guess
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamesReply'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/review:
    post:
      tags:
      - games
      summary: Review one game
      description: |-
        Compares every turn with the best move: proven as far back from the end as the time limit allows, and
        estimated before that. Each turn's `score` is minus the next one's `best_score`, so the losses add up to the
        result.
      operationId: review
      parameters:
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
      - name: format
        in: query
        description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        required: false
        schema:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
      - name: encoding
        in: query
        description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        required: false
        schema:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
      - name: game
        in: query
        description: Which game, from 1, if the file holds several
        required: false
        schema:
          type: integer
          description: Which game, from 1, if the file holds several
          minimum: 1
      - name: time_limit_ms
        in: query
        description: For the whole game. The default is 10000, or on the command line none with a depth
        required: false
        schema:
          type: integer
          description: For the whole game. The default is 10000, or on the command line none with a depth
          minimum: 1
        example: 200
      - name: depth
        in: query
        description: A fixed amount of work, from 1 to 20, which gives the same review every time
        required: false
        schema:
          type: integer
          description: A fixed amount of work, from 1 to 20, which gives the same review every time
          maximum: 20
          minimum: 1
      - name: skip
        in: query
        description: Leave out this many first moves, as for a preset opening. The default is its tag Preset, or 8 for an XOT game
        required: false
        schema:
          type: integer
          description: Leave out this many first moves, as for a preset opening. The default is its tag Preset, or 8 for an XOT game
          maximum: 64
          minimum: 0
      - name: book
        in: query
        description: Whether the values of the opening may come from the opening book. The default is true, unless there is a depth
        required: false
        schema:
          type: boolean
          description: Whether the values of the opening may come from the opening book. The default is true, unless there is a depth
      - name: output
        in: query
        description: pgn, ggf and sgf give the game with its scores and better moves
        required: false
        schema:
          $ref: '#/components/schemas/RecordOutput'
          description: pgn, ggf and sgf give the game with its scores and better moves
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            example:
              record: d3c3b3d2e1d6d7e3f4
              time_limit_ms: 200
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: d3c3b3d2e1d6d7e3f4
          text/plain:
            schema:
              type: string
            example: d3c3b3d2e1d6d7e3f4
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Record-Encoding:
              schema:
                type: string
              description: That of the file, unless that is Unicode. If `encoding` was not given, it is a guess
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewReply'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
      x-searches: true
  /v1/positions:
    post:
      tags:
      - games
      summary: Make a table of every turn
      description: |-
        Streams a `PositionRow` for each move and pass of each game. In `jsonl` a bad game is one row
        `{game, error}`; in `csv` it fails the request.
      operationId: positions
      parameters:
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
      - name: format
        in: query
        description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        required: false
        schema:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
      - name: encoding
        in: query
        description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        required: false
        schema:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
      - name: output
        in: query
        description: jsonl (the default) or csv
        required: false
        schema:
          $ref: '#/components/schemas/TableOutput'
          description: jsonl (the default) or csv
      - name: canonical
        in: query
        description: Turn each row's board and squares to one fixed choice of its eight symmetries
        required: false
        schema:
          type: boolean
          description: Turn each row's board and squares to one fixed choice of its eight symmetries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PositionsRequest'
            example:
              record: f5d6c3
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: f5d6c3
          text/plain:
            schema:
              type: string
            example: f5d6c3
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Record-Encoding:
              schema:
                type: string
              description: That of the file, unless that is Unicode. If `encoding` was not given, it is a guess
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/explorer:
    get:
      tags:
      - games
      summary: Name the opening, and count the games, cacheably
      description: |-
        The games are those that the server was started with. One counts if it reached the position or a reflection
        of it, by any order of moves. With no games, the names still work.
      operationId: get_explorer
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6c3d3c4
      - name: player
        in: query
        description: Only the games of a player whose name has these words, in any order and case, with or without accents
        required: false
        schema:
          type: string
          description: Only the games of a player whose name has these words, in any order and case, with or without accents
          maxLength: 200
      - name: color
        in: query
        description: Only those in which that player had black, or white
        required: false
        schema:
          type: string
          description: Only those in which that player had black, or white
      - name: since
        in: query
        description: Only the games that are dated in this year or later
        required: false
        schema:
          type: integer
          description: Only the games that are dated in this year or later
          maximum: 9999
          minimum: 1000
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExplorerReply'
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - games
      summary: Name the opening, and count the games
      description: |-
        The games are those that the server was started with. One counts if it reached the position or a reflection
        of it, by any order of moves. With no games, the names still work.
      operationId: explorer
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExplorerRequest'
            example:
              moves: f5d6c3d3c4
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExplorerReply'
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/board.svg:
    get:
      tags:
      - pictures
      summary: Draw a position, cacheably
      description: The picture has its coordinates, and needs no fonts.
      operationId: get_board_svg
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6c3
      - name: size
        in: query
        description: The width and the height in pixels, from 64 to 2048. The default is 512
        required: false
        schema:
          type: integer
          description: The width and the height in pixels, from 64 to 2048. The default is 512
          maximum: 2048
          minimum: 64
      - name: marks
        in: query
        description: Any of legal, last and numbers, with commas between, or none. The default is legal,last
        required: false
        schema:
          $ref: '#/components/schemas/Words'
          description: Any of legal, last and numbers, with commas between, or none. The default is legal,last
      - name: squares
        in: query
        description: Squares to outline, as in a1,b2
        required: false
        schema:
          $ref: '#/components/schemas/Words'
          description: Squares to outline, as in a1,b2
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            image/svg+xml:
              schema:
                type: string
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - pictures
      summary: Draw a position
      description: The picture has its coordinates, and needs no fonts.
      operationId: board_svg
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PictureRequest'
            example:
              moves: f5d6c3
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/board.png:
    get:
      tags:
      - pictures
      summary: Draw a position, cacheably
      description: The picture has its coordinates, and needs no fonts.
      operationId: get_board_png
      parameters:
      - name: board
        in: query
        description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        required: false
        schema:
          type: string
      - name: to_move
        in: query
        description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        required: false
        schema:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
      - name: moves
        in: query
        description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        required: false
        schema:
          type: string
        example: f5d6c3
      - name: size
        in: query
        description: The width and the height in pixels, from 64 to 2048. The default is 512
        required: false
        schema:
          type: integer
          description: The width and the height in pixels, from 64 to 2048. The default is 512
          maximum: 2048
          minimum: 64
      - name: marks
        in: query
        description: Any of legal, last and numbers, with commas between, or none. The default is legal,last
        required: false
        schema:
          $ref: '#/components/schemas/Words'
          description: Any of legal, last and numbers, with commas between, or none. The default is legal,last
      - name: squares
        in: query
        description: Squares to outline, as in a1,b2
        required: false
        schema:
          $ref: '#/components/schemas/Words'
          description: Squares to outline, as in a1,b2
      responses:
        '200':
          description: The reply
          headers:
            Cache-Control:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            image/png:
              schema:
                type: string
                format: binary
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
    post:
      tags:
      - pictures
      summary: Draw a position
      description: The picture has its coordinates, and needs no fonts.
      operationId: board_png
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PictureRequest'
            example:
              moves: f5d6c3
        required: true
      responses:
        '200':
          description: The reply
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            image/png:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/batch:
    post:
      tags:
      - search
      summary: Run many requests
      description: |-
        JSON Lines in and out. A line is `{id?, op, ...}`, where `op` is the name of a route that replies in
        JSON, such as `play`, and the rest is that route's body. Each gets a `BatchReply`, in the same order, as soon as
        it and those before it are ready. A time limit starts when its line does.
      operationId: run_batch
      requestBody:
        content:
          '*/*':
            schema:
              type: string
            example: |
              {"id": 1, "op": "play", "board": "start", "move": "f5"}
              {"id": 2, "op": "analyze", "board": "start", "depth": 4}
          application/x-ndjson:
            schema:
              type: string
        required: true
      responses:
        '200':
          description: One BatchReply a line
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/x-ndjson:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/info:
    get:
      tags:
      - operations
      summary: The version, the kernel, the limits and the games
      operationId: info
      responses:
        '200':
          description: What is running
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Info'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /healthz:
    get:
      tags:
      - operations
      summary: Whether the process is alive
      operationId: healthz
      responses:
        '200':
          description: It is
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /readyz:
    get:
      tags:
      - operations
      summary: Whether it wants new requests
      description: Turns to 503 when the service has been told to stop.
      operationId: readyz
      responses:
        '200':
          description: It does
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /metrics:
    get:
      tags:
      - operations
      summary: Prometheus metrics
      operationId: metrics
      responses:
        '200':
          description: The metrics
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/openmetrics-text:
              schema:
                type: string
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /openapi.yaml:
    get:
      tags:
      - operations
      summary: This document, as YAML
      operationId: openapi_as_yaml
      responses:
        '200':
          description: OpenAPI 3.1
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/yaml:
              schema:
                type: object
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /openapi.json:
    get:
      tags:
      - operations
      summary: This document, as JSON
      operationId: openapi_as_json
      responses:
        '200':
          description: OpenAPI 3.1
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            application/json:
              schema:
                type: object
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /docs:
    get:
      tags:
      - operations
      summary: This document, as a page
      operationId: docs_page
      responses:
        '200':
          description: It needs no other host
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            text/html:
              schema:
                type: string
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
  /:
    get:
      tags:
      - operations
      summary: The board, in a browser
      operationId: board_page
      responses:
        '200':
          description: A client of this API
          headers:
            Cache-Control:
              schema:
                type: string
            Content-Security-Policy:
              schema:
                type: string
            ETag:
              schema:
                type: string
            X-Content-Type-Options:
              schema:
                type: string
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
          content:
            text/html:
              schema:
                type: string
        '304':
          description: The copy named in If-None-Match is current
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The request's own, or a new one. Log lines carry it too
        '404':
          $ref: '#/components/responses/NotFound'
        '405':
          $ref: '#/components/responses/MethodNotAllowed'
        '408':
          $ref: '#/components/responses/Timeout'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Overloaded'
components:
  schemas:
    About:
      type: object
      description: What a record says of its game, whatever its format calls things. What is not known is null.
      required:
      - black
      - white
      - event
      - date
      - result
      - winner
      - ending
      - result_tags
      properties:
        black:
          type:
          - string
          - 'null'
          description: A name, or WTHOR's number for a player who has none.
        white:
          type:
          - string
          - 'null'
          description: The same.
        event:
          type:
          - string
          - 'null'
          description: The tournament or the like.
        date:
          type:
          - string
          - 'null'
          description: 'As far as it is known: `2024-05-03`, `2024-05` or `2024`.'
          example: 2024-05-03
        result:
          type:
          - string
          - 'null'
          description: |-
            Black first: `26-38`, with the empty squares going to the winner; or `1-0` or `0-1` if only the winner is
            known. Null if the game is unfinished, and its record states no result.
          example: 26-38
        winner:
          oneOf:
          - $ref: '#/components/schemas/Winner'
            description: Null if `result` is.
          - type: 'null'
        ending:
          oneOf:
          - $ref: '#/components/schemas/Ending'
            description: Null if `result` is.
          - type: 'null'
        result_tags:
          type: array
          items:
            type: string
          description: The names of the tags that say how it ended. Drop those when you change its moves.
    Accuracies:
      type: object
      description: 'From 0 to 100: how well each player kept the chances of winning.'
      required:
      - black
      - white
      properties:
        black:
          type: number
          format: double
        white:
          type: number
          format: double
    AnalyzeReply:
      type: object
      description: The moves of a position, with their scores.
      required:
      - position
      - exact
      - finished
      - source
      - score
      - best_move
      - line
      - ranking
      - depth
      - nodes
      - elapsed_ms
      properties:
        position:
          $ref: '#/components/schemas/State'
          description: The one that was asked about.
        exact:
          type: boolean
          description: Whether `score` and `best_move` are proven.
        finished:
          type: boolean
          description: |-
            Whether all that was asked for is done, so that more time would change nothing. With `top`, that includes
            showing that no other move belongs in the ranking.
        source:
          $ref: '#/components/schemas/Source'
          description: Where the scores come from.
        score:
          type: integer
          format: int32
          description: The final disc difference for the player to move.
        best_move:
          type:
          - string
          - 'null'
          description: A square or `pass`; null in a finished game.
        line:
          type: array
          items:
            type: string
          description: The expected play, starting with `best_move`.
        ranking:
          type: array
          items:
            $ref: '#/components/schemas/RankedMove'
          description: Every legal move, or the `top` ones, best first.
        depth:
          type: integer
          format: int32
          description: How many moves ahead the best move was searched.
          minimum: 0
        nodes:
          type: integer
          format: int64
          description: The positions searched.
          minimum: 0
        elapsed_ms:
          type: number
          format: double
          description: How long the search took; 0 for an answer from the book.
    AnalyzeRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        time_limit_ms:
          type: integer
          description: How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
          minimum: 1
        depth:
          type: integer
          description: The most moves to look ahead. Up to 14, a finished analysis is the same every time
          maximum: 60
          minimum: 1
        top:
          type: integer
          description: Score only this many best moves, which gets deeper
          minimum: 1
        book:
          type: boolean
          description: Whether the answer may come from the opening book. The default is true, unless there is a depth
    Archive:
      type: object
      description: What `--games` gave the explorer.
      required:
      - games
      - bad_games
      - bad_files
      properties:
        games:
          type: integer
          minimum: 0
        bad_games:
          type: integer
          description: Those that could not be replayed, and were left out.
          minimum: 0
        bad_files:
          type: integer
          description: Those in a folder that hold no game at all.
          minimum: 0
    BatchReply:
      type: object
      description: 'The reply to one line: `result` or `error`, never both.'
      required:
      - id
      properties:
        id:
          description: The request's `id`; null if it had none or could not be read.
        result:
          $ref: '#/components/schemas/Reply'
        error:
          $ref: '#/components/schemas/Problem'
    Board:
      oneOf:
      - type: string
      - type: array
        items:
          type: string
      - type: array
        items:
          type: array
          items:
            type: string
      description: 'Any arrangement of discs, top row first: one string, 8 rows, or 8 arrays of 8 cells. Black is `B`, `X` or `*`; white is `W` or `O`; empty is `-`, `.`, `E` or `_`.'
    Books:
      type: object
      description: The embedded book and any of `--book`.
      required:
      - positions
      properties:
        positions:
          type: integer
          minimum: 0
    Bounds:
      type: object
      description: 'What had been proven of the score when time ran out: it is from `lower` to `upper`.'
      required:
      - lower
      - upper
      properties:
        lower:
          type: integer
          format: int32
          description: The least that it can be.
        upper:
          type: integer
          format: int32
          description: The most that it can be.
    Caps:
      type: object
      description: The limits that flags set.
      required:
      - max_time_ms
      - max_body_bytes
      - max_held_bytes
      - max_connections
      - max_queue
      - max_jobs
      - header_timeout_ms
      - body_timeout_ms
      - write_timeout_ms
      - grace_ms
      properties:
        max_time_ms:
          type: integer
          format: int32
          description: The largest time_limit_ms that a request may ask for
          minimum: 0
        max_batch_ms:
          type: integer
          format: int32
          description: The longest that a whole batch may run; without it, only each line has a limit
          minimum: 0
        max_body_bytes:
          type: integer
          format: int32
          description: The largest request body
          minimum: 0
        max_held_bytes:
          type: integer
          description: The most bytes of large bodies, their copies and replies held at once; never less than one whole body
          minimum: 0
        max_connections:
          type: integer
          format: int32
          description: The most open connections
          minimum: 0
        max_queue:
          type: integer
          format: int32
          description: The most searches in progress beyond one for each thread
          minimum: 0
        max_jobs:
          type: integer
          format: int32
          description: The most scripts, lists, records and other long bodies being worked on at once
          minimum: 0
        header_timeout_ms:
          type: integer
          format: int32
          description: How long a connection may be idle, or take over a request's headers
          minimum: 0
        body_timeout_ms:
          type: integer
          format: int32
          description: How long a body may pause, or lag behind 64 KiB a second
          minimum: 0
        write_timeout_ms:
          type: integer
          format: int32
          description: How long a client may leave its reply unread
          minimum: 0
        grace_ms:
          type: integer
          format: int32
          description: When stopping, how long requests in flight have to finish
          minimum: 0
    Code:
      type: string
      description: What went wrong, for programs.
      enum:
      - malformed_request
      - not_found
      - method_not_allowed
      - request_timeout
      - too_large
      - invalid_request
      - invalid_board
      - invalid_move
      - illegal_move
      - invalid_script
      - invalid_game
      - not_solved_in_time
      - overloaded
      - internal
    CommandResult:
      type: object
      description: What one command did.
      required:
      - command
      - output
      properties:
        command:
          type: string
          example: M35
        output:
          type: string
          description: The judge's text for this command.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/LegalMove'
          description: Only for `L`.
        played:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
          description: Only for `M`.
        discs:
          $ref: '#/components/schemas/Discs'
          description: Only for `M`.
    Counts:
      type: object
      description: How some games ended. An unfinished one counts in `games` only.
      required:
      - games
      - black
      - draws
      - white
      properties:
        games:
          type: integer
          description: All of them.
          minimum: 0
        black:
          type: integer
          description: Those that Black won.
          minimum: 0
        draws:
          type: integer
          description: Those that nobody won.
          minimum: 0
        white:
          type: integer
          description: Those that White won.
          minimum: 0
    Difficulty:
      type: string
      description: |-
        By the share of tournament players who would find the solution: `easy` from 0.7, `medium` from 0.3, and `hard`
        below that.
      enum:
      - easy
      - medium
      - hard
    Discs:
      type: object
      description: How many squares hold each colour, and how many hold none.
      required:
      - black
      - white
      - empty
      properties:
        black:
          type: integer
          minimum: 0
        white:
          type: integer
          minimum: 0
        empty:
          type: integer
          minimum: 0
    Ending:
      type: string
      description: 'Why a game ended. `board`: nobody could move. `stated`: its tags give a result, but neither resignation nor time.'
      enum:
      - board
      - resignation
      - time
      - stated
    ExampleGame:
      type: object
      description: A game, turned so that it passes through the position.
      required:
      - transcript
      - tags
      - about
      properties:
        start:
          $ref: '#/components/schemas/Setup'
          description: Only if it is not the usual one.
        transcript:
          type: string
          description: The squares played, with passes left out.
        tags:
          type: object
          description: What else its record says.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        about:
          $ref: '#/components/schemas/About'
          description: Who played it, and how it ended.
    ExplainRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        move:
          $ref: '#/components/schemas/Move'
          description: The move to explain, which is played after `moves`.
        against:
          type: string
          description: A legal square to compare the move with, in place of the best one
        time_limit_ms:
          type: integer
          description: How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
          minimum: 1
        depth:
          type: integer
          description: A fixed amount of work, from 1 to 20, which gives the same answer every time
          maximum: 20
          minimum: 1
    ExploredMove:
      allOf:
      - $ref: '#/components/schemas/Counts'
      - type: object
        required:
        - move
        - score
        - opening
        properties:
          move:
            type: string
            description: A square.
          score:
            type:
            - integer
            - 'null'
            format: int32
            description: From the book, for the player who makes it; null if the book has none.
          opening:
            type:
            - string
            - 'null'
            description: The name of the position after it, if that has one of its own.
      description: The games that went on with a move.
    ExplorerReply:
      allOf:
      - $ref: '#/components/schemas/Counts'
      - type: object
        required:
        - opening
        - moves
        - examples
        properties:
          opening:
            type:
            - string
            - 'null'
            description: The last named position on the way here.
          moves:
            type: array
            items:
              $ref: '#/components/schemas/ExploredMove'
            description: Every legal move, most played first. Mirror images have the same counts.
          examples:
            type: array
            items:
              $ref: '#/components/schemas/ExampleGame'
            description: Up to ten of the games, newest first.
          players:
            type: array
            items:
              $ref: '#/components/schemas/MatchedPlayer'
            description: 'Only with `player`: each name that matched, the one with the most games first.'
          suggestions:
            type: array
            items:
              type: string
            description: 'Only with `player`: up to ten names that it finds or begins, the one with the most games first.'
      description: What is known of a position from other games.
    ExplorerRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        player:
          type: string
          description: Only the games of a player whose name has these words, in any order and case, with or without accents
          maxLength: 200
        color:
          type: string
          description: Only those in which that player had black, or white
        since:
          type: integer
          description: Only the games that are dated in this year or later
          maximum: 9999
          minimum: 1000
    FailedGame:
      type: object
      description: A game that cannot be replayed.
      required:
      - error
      properties:
        error:
          $ref: '#/components/schemas/Problem'
    Format:
      type: string
      description: A way of writing games down. Later versions may add others. Only a request has `auto`.
      enum:
      - wthor
      - othello_quest
      - egaroucid
      - json
      - pgn
      - ggf
      - sgf
      - csv
      - gtp
      - transcript
      - auto
    GameOrError:
      oneOf:
      - $ref: '#/components/schemas/ReplayedGame'
      - $ref: '#/components/schemas/FailedGame'
    GamesReply:
      type: object
      description: The games of a file, in short.
      required:
      - total
      - games
      - lacks_names
      properties:
        total:
          type: integer
          description: How many the file has, with the bad ones and whoever played them.
          minimum: 0
        games:
          type: array
          items:
            $ref: '#/components/schemas/ListedGameOrError'
          description: In the order of the file. With `player`, bad games are left out.
        lacks_names:
          type: boolean
          description: Whether it is a WTHOR file without its list of players, so that numbers stand for their names.
        players:
          type: array
          items:
            $ref: '#/components/schemas/MatchedPlayer'
          description: 'Only with `player`: each name that matched, the one with the most games first.'
        suggestions:
          type: array
          items:
            type: string
          description: 'Only with `player`: up to ten names that it finds or begins, the one with the most games first.'
    GamesRequest:
      type: object
      properties:
        record:
          type: string
          description: The text of the file, unless that is the whole body or `moves` is given.
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        tags:
          type: object
          description: What else there is to say of the game in `moves`, such as who had `Black`.
          additionalProperties:
            type: string
        format:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        encoding:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        player:
          type: string
          description: Only the games of a player whose name has these words, in any order and case, with or without accents
          maxLength: 200
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          example: ok
    Info:
      type: object
      required:
      - version
      - kernel
      - limits
      - archive
      - book
      properties:
        version:
          type: string
        kernel:
          type: string
          description: 'The vector instructions in use: `portable`, `avx2`, `avx512` or `neon`.'
        limits:
          $ref: '#/components/schemas/Limits'
        archive:
          $ref: '#/components/schemas/Archive'
        book:
          $ref: '#/components/schemas/Books'
    LegalMove:
      type: object
      description: A square that the player to move can play.
      required:
      - move
      - row
      - col
      - flips
      properties:
        move:
          type: string
          description: The square.
          example: d3
        row:
          type: integer
          format: int32
          description: From 1 at the top.
          minimum: 0
        col:
          type: integer
          format: int32
          description: From 1 at the left.
          minimum: 0
        flips:
          type: array
          items:
            type: string
          description: The discs that it turns over, in row-major order.
    Limits:
      allOf:
      - $ref: '#/components/schemas/Caps'
      - type: object
        required:
        - threads
        - hash_mb
        - max_header_bytes
        - max_json_depth
        - max_json_bytes
        - max_tag_bytes
        - max_id_bytes
        - max_result_bytes
        properties:
          threads:
            type: integer
            description: The most threads that search at once
            minimum: 0
          hash_mb:
            type: integer
            description: The most memory for search tables, in MiB
            minimum: 0
          max_header_bytes:
            type: integer
            minimum: 0
          max_json_depth:
            type: integer
            minimum: 0
          max_json_bytes:
            type: integer
            description: The longest array or object in a request
            minimum: 0
          max_tag_bytes:
            type: integer
            description: The most for all the tags of a game
            minimum: 0
          max_id_bytes:
            type: integer
            description: The longest id of a line of a batch
            minimum: 0
          max_result_bytes:
            type: integer
            description: The longest result of a line of a batch
            minimum: 0
    ListedError:
      type: object
      description: A game that cannot be replayed.
      required:
      - game
      - error
      properties:
        game:
          type: integer
          description: Its number in the file, from 1.
          minimum: 0
        error:
          $ref: '#/components/schemas/Problem'
          description: What is wrong with it.
    ListedGame:
      type: object
      description: A game whose moves are all legal, in short.
      required:
      - game
      - transcript
      - discs
      - about
      properties:
        game:
          type: integer
          description: Its number in the file, from 1.
          minimum: 0
        transcript:
          type: string
          description: The squares played, with passes left out.
          example: f5d6c3
        discs:
          $ref: '#/components/schemas/Discs'
          description: Where the record ends.
        about:
          $ref: '#/components/schemas/About'
          description: Who played it, and how it ended.
    ListedGameOrError:
      oneOf:
      - $ref: '#/components/schemas/ListedGame'
      - $ref: '#/components/schemas/ListedError'
    Losses:
      type: object
      description: The discs that each player lost over the game.
      required:
      - black
      - white
      properties:
        black:
          type: integer
          format: int32
        white:
          type: integer
          format: int32
    MatchedPlayer:
      type: object
      description: A player whose name has the words that were asked for.
      required:
      - name
      - games
      properties:
        name:
          type: string
          description: As the games spell it.
        games:
          type: integer
          description: How many of the reply's `games` are this player's, which may be none.
          minimum: 0
    Move:
      oneOf:
      - type: string
      - $ref: '#/components/schemas/RowAndCol'
      description: A square such as `d3`, `pass`, or a row and a column.
    MoveReply:
      type: object
      description: The engine's move, and where it leads.
      required:
      - move
      - score
      - exact
      - finished
      - source
      - after
      properties:
        move:
          type: string
          description: A square, or `pass` if that is forced.
          example: d3
        score:
          type: integer
          format: int32
          description: The final disc difference that it leads to, for the player who makes it, as far as this level sees.
        exact:
          type: boolean
          description: Whether the score is proven. Below level 10 the move may still not be the best.
        finished:
          type: boolean
          description: False if the time limit cut short a level from 1 to 9, so that the move may not be that level's or that seed's.
        source:
          $ref: '#/components/schemas/Source'
          description: Where the move comes from.
        after:
          $ref: '#/components/schemas/State'
          description: The position once it is made.
    MoveRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        level:
          type: number
          description: 'From 1, a beginner, to 9 in tenths, such as 3.5; or 10, the default: full strength within the time limit'
          maximum: 10
          minimum: 1
        seed:
          type: integer
          description: Below level 10 and in the book, the same seed gives the same move within one release
          maximum: 4294967295
          minimum: 0
        time_limit_ms:
          type: integer
          description: Includes waiting for a thread. The default is 1000
          minimum: 1
        book:
          type: boolean
          description: Whether level 10's move may come from the opening book. The default is true
    Moves:
      oneOf:
      - type: string
      - type: array
        items:
          $ref: '#/components/schemas/Move'
      description: One string, or an array.
    OpeningReply:
      type: object
      description: Some first moves, and where they lead.
      required:
      - transcript
      - estimate
      - after
      properties:
        transcript:
          type: string
          description: The squares played.
          example: f5d6c3
        estimate:
          type: number
          format: double
          description: The score for the player to move afterwards, unrounded.
        after:
          $ref: '#/components/schemas/State'
          description: The position once they are played.
    OpeningRequest:
      type: object
      properties:
        seed:
          type: integer
          description: The same seed gives the same opening within one release
          maximum: 4294967295
          minimum: 0
        length:
          type: integer
          description: How many moves, from 1 to 20. The default is 8
          maximum: 20
          minimum: 1
    OutcomeReply:
      type: object
      description: Who wins with perfect play.
      required:
      - outcome
      - winner
      - best_move
      - nodes
      - elapsed_ms
      properties:
        outcome:
          $ref: '#/components/schemas/Verdict'
          description: For the player to move.
        winner:
          $ref: '#/components/schemas/Winner'
          description: The same, by colour.
        best_move:
          type:
          - string
          - 'null'
          description: A square or `pass` that keeps the outcome, though perhaps not the best score; null in a finished game.
        nodes:
          type: integer
          format: int64
          description: The positions searched.
          minimum: 0
        elapsed_ms:
          type: number
          format: double
          description: How long the proof took.
        komi:
          type: integer
          format: int32
          description: As it was given; left out for none.
    OutcomeRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        komi:
          type: integer
          description: Taken from the mover's score before it is judged, so 28 asks whether that is above, at or below +28
          maximum: 64
          minimum: -64
        time_limit_ms:
          type: integer
          description: Includes waiting for a thread. The default is 10000
          minimum: 1
    PictureRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        size:
          type: integer
          description: The width and the height in pixels, from 64 to 2048. The default is 512
          maximum: 2048
          minimum: 64
        marks:
          $ref: '#/components/schemas/Words'
          description: Any of legal, last and numbers, with commas between, or none. The default is legal,last
        squares:
          $ref: '#/components/schemas/Words'
          description: Squares to outline, as in a1,b2
    PlayReply:
      allOf:
      - $ref: '#/components/schemas/State'
      - type: object
        required:
        - played
        properties:
          played:
            type: array
            items:
              $ref: '#/components/schemas/Turn'
            description: The turns that were made, forced passes included.
          states:
            type: array
            items:
              $ref: '#/components/schemas/State'
            description: 'Only if they are asked for: the state before each of those turns.'
      description: The position after the moves.
    PlayRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        move:
          $ref: '#/components/schemas/Move'
          description: One move, in place of `moves`.
        states:
          oneOf:
          - type: boolean
          - type: array
            items:
              $ref: '#/components/schemas/State'
          description: Whether to add the state before each turn. A list is ignored, so that a reply can be posted back
    Player:
      type: string
      enum:
      - black
      - white
    Policy:
      type: string
      description: |-
        `greedy` plays the legal move that flips most discs, a heuristic. `greedy_no_pass` does the same, but
        drops a disc on the first empty square instead of passing. `perfect` plays the best move, proven.
      enum:
      - greedy
      - greedy_no_pass
      - perfect
    PositionRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
    PositionRow:
      type: object
      description: One turn of a game.
      required:
      - game
      - turn
      - board
      - to_move
      - move
      - legal_moves
      - result
      properties:
        game:
          type: integer
          description: From 1.
          minimum: 0
        turn:
          type: integer
          description: From 1, with passes counted.
          minimum: 0
        board:
          type: string
          description: '64 cells before the move: `B`, `W` and `.`.'
        to_move:
          $ref: '#/components/schemas/Player'
          description: Whose turn it is.
        move:
          type: string
          description: A square, or `pass`.
        legal_moves:
          type: string
          description: Squares with spaces between.
        result:
          type:
          - integer
          - 'null'
          format: int32
          description: The game's final score for this player; null if it is unfinished.
    PositionsRequest:
      type: object
      properties:
        record:
          type: string
          description: The text of the file, unless that is the whole body or `moves` is given.
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        tags:
          type: object
          description: What else there is to say of the game in `moves`, such as who had `Black`.
          additionalProperties:
            type: string
        format:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        encoding:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        output:
          $ref: '#/components/schemas/TableOutput'
          description: jsonl (the default) or csv
        canonical:
          type: boolean
          description: Turn each row's board and squares to one fixed choice of its eight symmetries
    Problem:
      allOf:
      - $ref: '#/components/schemas/ProblemContext'
        description: Where it is, and what could have been done.
      - type: object
        required:
        - type
        - title
        - status
        - code
        - detail
        properties:
          type:
            type: string
            description: '`urn:othello:problem:` and the code.'
            example: urn:othello:problem:illegal_move
          title:
            type: string
            description: The same for every problem of its type.
          status:
            type: integer
            format: int32
            description: The HTTP status.
            minimum: 0
          code:
            $ref: '#/components/schemas/Code'
            description: What went wrong, for programs.
          detail:
            type: string
            description: What is wrong, where, and what would be right.
      description: An error (RFC 9457).
    ProblemContext:
      type: object
      description: The fields that a problem has where they apply.
      properties:
        pointer:
          type: string
          description: The field at fault, as a JSON pointer.
        line_number:
          type: integer
          description: The physical line of a text, from 1.
          minimum: 0
        index:
          type: integer
          description: The place in `moves`, in `commands` or among a game's moves, from 0.
          minimum: 0
        player:
          $ref: '#/components/schemas/Player'
          description: Who had to move, after any forced pass.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/LegalMove'
          description: What that player could have played.
        limit:
          type: string
          description: The limit that was passed, as `/v1/info` names it.
        bounds:
          $ref: '#/components/schemas/Bounds'
          description: For a proof that ran out of time.
    Proven:
      type: object
      description: The result of best play by both sides.
      required:
      - winner
      - score
      properties:
        winner:
          $ref: '#/components/schemas/Winner'
          description: With that play.
        score:
          type: integer
          format: int32
          description: For the player who was to move.
    PuzzleReply:
      type: object
      description: A position in which only one move wins.
      required:
      - position
      - solution
      - score
      - line
      - share
      - difficulty
      properties:
        position:
          $ref: '#/components/schemas/State'
          description: The solver is the player to move.
        solution:
          type: string
          description: The square that wins.
          example: g7
        score:
          type: integer
          format: int32
          description: By how much, with best play.
        line:
          type: array
          items:
            type: string
          description: Best play to the end, starting with `solution`.
        share:
          type: number
          format: double
          description: How often tournament players would choose the solution, from 0 to 1.
        difficulty:
          $ref: '#/components/schemas/Difficulty'
          description: It follows from `share`.
    PuzzleRequest:
      type: object
      properties:
        seed:
          type: integer
          description: The same seed gives the same puzzle within one release, so a date such as 20261231 makes a daily one
          maximum: 4294967295
          minimum: 0
        empties:
          type: integer
          description: How many squares are empty, from 4 to 16. The default is 8
          maximum: 16
          minimum: 4
        difficulty:
          $ref: '#/components/schemas/Difficulty'
          description: 'easy, medium (the default) or hard: how few people would find the move'
    RankedMove:
      type: object
      description: A move and what it is worth.
      required:
      - move
      - score
      - exact
      - estimate
      - share
      - depth
      - line
      properties:
        move:
          type: string
          description: A square, or `pass`.
        score:
          type: integer
          format: int32
          description: For the player who makes the move.
        exact:
          type: boolean
          description: Whether the score is proven.
        estimate:
          type: number
          format: double
          description: The score before it was rounded to whole discs.
        share:
          type: number
          format: double
          description: How often tournament players would choose it, from 0 to 1. It depends on the position alone.
        depth:
          type: integer
          format: int32
          description: How many moves ahead it was searched, itself included.
          minimum: 0
        line:
          type: array
          items:
            type: string
          description: The expected play, starting with this move.
    Reason:
      type: object
      description: One way in which best play after a move is worse than best play after a better one.
      required:
      - code
      - text
      - squares
      - turns
      properties:
        code:
          type: string
          description: Its kind, as a word for programs. Later releases may add more.
          example: mobility
        text:
          type: string
          description: One plain sentence, with the counts in it.
          example: After f3, Black has 9 moves; after c4, only 4.
        squares:
          type: array
          items:
            type: string
          description: Those that the first half of the sentence counts, on the board after its moves. If it counts none, those of the second.
        turns:
          type: integer
          description: 'How many turns the first half of the sentence looks ahead: the move, and then so much of its refutation.'
          minimum: 0
    RecordOutput:
      type: string
      description: The reply as JSON, with the comments and variations of its games if it is a `tree`; or its games as a file.
      enum:
      - json
      - tree
      - transcript
      - pgn
      - ggf
      - sgf
    ReplayReply:
      type: object
      description: The games of a file.
      required:
      - format
      - encoding
      - games
      properties:
        format:
          $ref: '#/components/schemas/Format'
          description: As it was given, or told from the content.
        encoding:
          type:
          - string
          - 'null'
          description: |-
            The WHATWG name of the one that was used; null for a binary file. Unless it is UTF-8 or UTF-16 or was
            given, it is a guess.
          example: UTF-8
        games:
          type: array
          items:
            $ref: '#/components/schemas/GameOrError'
          description: In the order of the file.
    ReplayRequest:
      type: object
      properties:
        record:
          type: string
          description: The text of the file, unless that is the whole body or `moves` is given.
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        tags:
          type: object
          description: What else there is to say of the game in `moves`, such as who had `Black`.
          additionalProperties:
            type: string
        format:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        encoding:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        game:
          type: integer
          description: Only this game of the file, from 1
          minimum: 1
        output:
          $ref: '#/components/schemas/RecordOutput'
          description: json; tree, which adds comments and variations; or the games as transcript, pgn, ggf or sgf
    ReplayedGame:
      type: object
      description: A game whose moves are all legal.
      required:
      - start
      - transcript
      - final
      - opening
      - tags
      properties:
        start:
          $ref: '#/components/schemas/Setup'
          description: Where it begins.
        transcript:
          type: string
          description: The squares played, with passes left out.
          example: f5d6c3
        final:
          $ref: '#/components/schemas/State'
          description: Where the record ends.
        opening:
          type:
          - string
          - 'null'
          description: The last named position that it passed through.
        tags:
          type: object
          description: What else the record says, under its own names.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        comment:
          type: string
          description: 'In a tree: what is said before the first move, if anything is.'
        line:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: 'In a tree: the moves and passes in order.'
        preset:
          type: integer
          description: 'In a tree: how many of the first moves were given, as in an XOT game.'
          minimum: 0
        about:
          $ref: '#/components/schemas/About'
          description: 'In a tree: who played it, and how it ended.'
    Reply:
      anyOf:
      - $ref: '#/components/schemas/ExplorerReply'
      - $ref: '#/components/schemas/ReviewReply'
      - $ref: '#/components/schemas/GamesReply'
      - $ref: '#/components/schemas/ReplayReply'
      - $ref: '#/components/schemas/PuzzleReply'
      - $ref: '#/components/schemas/TurnReview'
      - $ref: '#/components/schemas/OpeningReply'
      - $ref: '#/components/schemas/OutcomeReply'
      - $ref: '#/components/schemas/MoveReply'
      - $ref: '#/components/schemas/AnalyzeReply'
      - $ref: '#/components/schemas/SolveReply'
      - $ref: '#/components/schemas/ScriptReply'
      - $ref: '#/components/schemas/PlayReply'
      - $ref: '#/components/schemas/State'
    ReviewReply:
      type: object
      description: A game, turn by turn.
      required:
      - start
      - turns
      - loss
      - accuracy
      - exact
      - finished
      - final
      - opening
      - tags
      properties:
        start:
          $ref: '#/components/schemas/Setup'
          description: After any moves that were skipped.
        turns:
          type: array
          items:
            $ref: '#/components/schemas/TurnReview'
          description: One for each move and pass, in playing order.
        loss:
          $ref: '#/components/schemas/Losses'
          description: Over all those turns.
        accuracy:
          $ref: '#/components/schemas/Accuracies'
          description: Over all those turns.
        exact:
          type: boolean
          description: Whether every turn is proven, and so the totals too.
        finished:
          type: boolean
          description: 'Whether more time would have changed nothing: the `depth` was reached, or every turn is proven.'
        final:
          $ref: '#/components/schemas/State'
          description: Where the record ends.
        encoding:
          type: string
          description: That of the record, as for `/v1/replay`.
        opening:
          type:
          - string
          - 'null'
          description: The last named position that the game passed through.
        tags:
          type: object
          description: What else the record says, under its own names.
          additionalProperties:
            type: string
          propertyNames:
            type: string
    ReviewRequest:
      type: object
      properties:
        record:
          type: string
          description: The text of the file, unless that is the whole body or `moves` is given.
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.'
        tags:
          type: object
          description: What else there is to say of the game in `moves`, such as who had `Black`.
          additionalProperties:
            type: string
        format:
          $ref: '#/components/schemas/Format'
          description: That of the file. With `auto` or none, it is told from the content. In the query, it also says that the body is a file, whatever that holds.
        encoding:
          type: string
          description: Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the `charset` of the request, or else what the file declares or its bytes suggest.
        game:
          type: integer
          description: Which game, from 1, if the file holds several
          minimum: 1
        time_limit_ms:
          type: integer
          description: For the whole game. The default is 10000, or on the command line none with a depth
          minimum: 1
        depth:
          type: integer
          description: A fixed amount of work, from 1 to 20, which gives the same review every time
          maximum: 20
          minimum: 1
        skip:
          type: integer
          description: Leave out this many first moves, as for a preset opening. The default is its tag Preset, or 8 for an XOT game
          maximum: 64
          minimum: 0
        book:
          type: boolean
          description: Whether the values of the opening may come from the opening book. The default is true, unless there is a depth
        output:
          $ref: '#/components/schemas/RecordOutput'
          description: pgn, ggf and sgf give the game with its scores and better moves
    RowAndCol:
      type: object
      description: A LegalMove or a Turn from a reply is accepted too.
      required:
      - row
      - col
      properties:
        row:
          type: integer
          description: From the top.
          maximum: 8
          minimum: 1
        col:
          type: integer
          description: From the left.
          maximum: 8
          minimum: 1
    ScriptGame:
      type: object
      description: One game of a script.
      required:
      - results
      - final
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CommandResult'
          description: One for each command.
        final:
          $ref: '#/components/schemas/State'
          description: After the last command.
    ScriptReply:
      type: object
      description: What a script printed.
      required:
      - games
      - output
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/ScriptGame'
        output:
          type: string
          description: The judge's text for the whole script.
    ScriptRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        commands:
          type: array
          items:
            type: string
          description: '`L`, `Mrc`, and optionally `Q` as the last.'
        script:
          type: string
          description: The judge's input.
    Setup:
      type: object
      description: A board and whose turn it is.
      required:
      - board
      - to_move
      properties:
        board:
          type: array
          items:
            type: string
          description: 8 rows of `B`, `W` and `-`, top row first.
          maxItems: 8
          minItems: 8
        to_move:
          $ref: '#/components/schemas/Player'
          description: Whose turn it is.
    SolveReply:
      type: object
      description: A game played to its end.
      required:
      - policy
      - winner
      - score
      - played
      - final
      properties:
        policy:
          $ref: '#/components/schemas/Policy'
          description: How both sides played.
        winner:
          $ref: '#/components/schemas/Winner'
          description: With that play.
        score:
          type: integer
          format: int32
          description: The final disc difference for the player who was to move, the empties going to the winner.
        played:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
          description: Every turn to the end of the game.
        final:
          $ref: '#/components/schemas/State'
          description: Where it ends.
        perfect:
          oneOf:
          - $ref: '#/components/schemas/Proven'
            description: The result of best play, up to 12 empty squares, and null with more. Only with a greedy policy.
          - type: 'null'
        nodes:
          type: integer
          format: int64
          description: The positions searched. Only with `perfect`.
          minimum: 0
        elapsed_ms:
          type: number
          format: double
          description: Only with `perfect`.
    SolveRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: '`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.'
        to_move:
          type: string
          description: '`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.'
        moves:
          $ref: '#/components/schemas/Moves'
          description: Played from `board`, as in `f5d6c3`. Forced passes may be left out.
        policy:
          $ref: '#/components/schemas/Policy'
          description: greedy (the default, a heuristic), greedy_no_pass or perfect
        time_limit_ms:
          type: integer
          description: Includes waiting for a thread. The default is 10000, or on the command line none
          minimum: 1
    Source:
      type: string
      description: Where a score comes from.
      enum:
      - book
      - search
    State:
      type: object
      description: A position and what can happen next. It can be posted back as a request.
      required:
      - board
      - to_move
      - status
      - winner
      - discs
      - legal_moves
      properties:
        board:
          type: array
          items:
            type: string
          description: 8 rows of `B`, `W` and `-`, top row first.
          maxItems: 8
          minItems: 8
        to_move:
          $ref: '#/components/schemas/Player'
          description: Whose turn it is, even if that player must pass.
        status:
          $ref: '#/components/schemas/Status'
          description: Whether that player can move.
        winner:
          oneOf:
          - $ref: '#/components/schemas/Winner'
            description: Null until the game is over.
          - type: 'null'
        discs:
          $ref: '#/components/schemas/Discs'
          description: Those on the board.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/LegalMove'
          description: In row-major order.
    Status:
      type: string
      description: '`must_pass`: only the opponent can move. `game_over`: nobody can.'
      enum:
      - playing
      - must_pass
      - game_over
    Step:
      type: object
      description: A move of a study, with what is said of it.
      required:
      - move
      properties:
        move:
          type: string
          description: A square, or `pass`. In a variation it is as the file had it, and may be illegal.
          example: f5
        comment:
          type: string
        glyphs:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: 'PGN''s numbers: 1 is `!`, and 2 is `?`.'
        variations:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Step'
          description: Lines that stand in place of this move.
    TableOutput:
      type: string
      description: JSON Lines, or CSV with a header line.
      enum:
      - jsonl
      - csv
    Turn:
      type: object
      description: A move that was made. A pass has no `row` or `col`.
      required:
      - player
      - move
      - flips
      properties:
        player:
          $ref: '#/components/schemas/Player'
          description: Who made it.
        move:
          type: string
          description: A square, or `pass`.
          example: d3
        row:
          type: integer
          format: int32
          description: From 1 at the top.
          minimum: 0
        col:
          type: integer
          format: int32
          description: From 1 at the left.
          minimum: 0
        flips:
          type: array
          items:
            type: string
          description: The discs that it turned over, in row-major order.
    TurnReview:
      type: object
      description: Both scores are final disc differences for `player`.
      required:
      - player
      - move
      - score
      - best_move
      - best_score
      - loss
      - exact
      - judgement
      - depth
      - source
      - line
      - refutation
      - share
      - best_share
      - reasons
      properties:
        player:
          $ref: '#/components/schemas/Player'
          description: Who made the move.
        move:
          type: string
          description: A square, or `pass`.
        score:
          type: integer
          format: int32
          description: After the move that was played.
        best_move:
          type: string
          description: The move that was played, if none is better.
        best_score:
          type: integer
          format: int32
          description: After that move.
        loss:
          type: integer
          format: int32
          description: '`best_score` less `score`; never negative.'
        exact:
          type: boolean
          description: Whether both scores are proven.
        judgement:
          type: string
          description: '`best`, `good`, `inaccuracy`, `mistake` or `blunder`, by how far the chances of winning fell.'
          example: best
        depth:
          type: integer
          format: int32
          description: How many moves ahead the other moves were searched.
          minimum: 0
        source:
          $ref: '#/components/schemas/Source'
          description: Where the values of the other moves come from.
        line:
          type: array
          items:
            type: string
          description: The expected play, starting with `best_move`.
        refutation:
          type: array
          items:
            type: string
          description: The expected play after `move`, starting with the reply.
        share:
          type: number
          format: double
          description: How often tournament players would choose `move`, from 0 to 1.
        best_share:
          type: number
          format: double
          description: How often they would choose any move that loses nothing.
        reasons:
          type: array
          items:
            $ref: '#/components/schemas/Reason'
          description: Why `move` is worse than `best_move`, the weightiest first. There is none if it loses under 2 discs, or if none fits.
    Verdict:
      type: string
      description: For the player to move, with perfect play, after any `komi`.
      enum:
      - win
      - draw
      - loss
    Winner:
      type: string
      description: How a game ended.
      enum:
      - black
      - white
      - draw
    Words:
      oneOf:
      - type: string
      - type: array
        items:
          type: string
      description: One string with commas between, or an array.
  responses:
    Internal:
      description: '`internal`: a bug'
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Malformed:
      description: '`malformed_request`: broken JSON or encoding'
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    MethodNotAllowed:
      description: '`method_not_allowed`'
      headers:
        Allow:
          schema:
            type: string
          description: The methods that the route takes
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: '`not_found`: no such route'
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Overloaded:
      description: '`overloaded`: a limit on load is reached, or the service is stopping'
      headers:
        Retry-After:
          schema:
            type: string
          description: Seconds to wait
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Refused:
      description: '`invalid_request`, `invalid_board`, `invalid_move`, `illegal_move`, `invalid_script`, `invalid_game` or `not_solved_in_time`'
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Timeout:
      description: '`request_timeout`: the headers or the body came too slowly'
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: '`too_large`: the body or the headers are over the limit'
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The request's own, or a new one. Log lines carry it too
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
tags:
- name: rules
  description: Moves, passes and scripts
- name: search
  description: Moves, endgames, analysis and batches
- name: games
  description: Game records, reviews and openings
- name: pictures
  description: Boards to link to
- name: operations
  description: Health, metrics and documentation
