BEGIN TRANSACTION;
CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, timestamp);
INSERT INTO "messages" VALUES(1,'20260101_000000_c34bb5','user','Which bird is this?',1.79828188241375374798e+09);
INSERT INTO "messages" VALUES(2,'20260101_000000_c34bb5','assistant','Let me look.',1.79828188244990944859e+09);
INSERT INTO "messages" VALUES(3,'20260101_000000_c34bb5','tool','seven herons
',1.79828188245038032531e+09);
INSERT INTO "messages" VALUES(4,'20260101_000000_c34bb5','assistant','It is a heron, né?',1.79828188245077300066e+09);
INSERT INTO "messages" VALUES(5,'20260101_000000_3a1a4c','user','Background, not tasks: the operator has already accepted these goals of the mission.

Finish step 1:
Step 1 is written.

Start on the goal now.

Complete the goal "Finish step 2".
outcome: Step 2 is signed off

Headline: Do step 2.

Leave this goal unticked in Mission Control: only the operator ticks it, after checking the work.',1.79828188548984956745e+09);
INSERT INTO "messages" VALUES(6,'20260101_000000_3a1a4c','assistant','',1.79828188552370429043e+09);
INSERT INTO "messages" VALUES(7,'20260101_000000_3a1a4c','tool','',1.79828188552843904498e+09);
INSERT INTO "messages" VALUES(8,'20260101_000000_3a1a4c','assistant','Step 2 is written.',1.79828188553196525577e+09);
INSERT INTO "messages" VALUES(9,'20260101_000000_1d769d','user','Background, not tasks: the operator has already accepted these goals of the mission.

Finish step 1:
Step 1 is written.

Start on the goal now.

Complete the goal "Finish step 3".
outcome: Step 3 is signed off

Do step 3.

Leave this goal unticked in Mission Control: only the operator ticks it, after checking the work.',1.7982818870162837505e+09);
INSERT INTO "messages" VALUES(10,'20260101_000000_c858df','user','Write a plan for my mission. This is planning and nothing else: you have no tools, and you start none of the goals.

## What makes a good mission

- It has one outcome, and on the deadline anyone can say yes or no to it: a number reached, a thing that exists, or money received. Write the outcome in at most 12 words, and a title in 6-8.
- It lasts 7-42 days, and 28 unless my answers call for something else. Less than that needs no mission; more should be split, so plan only the first part.
- It has 4-10 goals, ideally 5-7, in the order they will be done. When every one is ticked, the outcome must be true.
- A goal''s title is an action in at most 5 words. Its done_when can be measured, takes at most 8 words, and uses facts that I gave you.
- Each goal has one actor. It is "agent" if an agent could finish it in one sitting while I am on hand to choose and approve. It is "human" only if I must show up, speak, sign, travel or wait for another person. My approval alone does not make a goal mine. Give the agent 40-60% of the goals.
- Size an agent goal at about 20 turns, with every credential already in place. Size a human goal at one sitting, call or event.

## The full_prompt of an agent goal

Plain text of 80-250 words that works in Hermes and in Claude Code alike. Its very first characters are "/goal ". It names the mission, this goal and the mission''s outcome. It says what to deliver and leaves the choice of tools open. It tells the agent to stop after about 20 turns, to finish with a one-paragraph summary, and to leave the tick to me. It may end with a completion contract, one field to a line: "outcome:", "verify:", "constraints:", "boundaries:", "stop when:".

## The full_prompt of a human goal

A briefing of 120-200 words that lets me start the moment I have read it. Make up no names, dates, places or figures. It has these 8 sections in this order, each opening a line with its label and a colon:

Headline:
Why this matters:
When / Where:
What you need on hand:
Next physical action:
Definition of done:
Agent has prepared:
Time-box:

## The plan as JSON

{"title": "...", "binary_outcome": "...", "deadline_days": 28, "mini_goals": [{"title": "...", "actor": "agent", "done_when": "...", "estimate": "45 min", "full_prompt": "/goal ..."}]}

A plan is refused if it passes these lengths in characters: any title 200, binary_outcome 500, done_when 500, estimate 80, full_prompt 4000. An agent goal may add "checks": up to 10 shell commands that exit 0 once the goal is met.

Today is Saturday 26 December 2026.


## The plan so far

{"title": "Map the locks", "binary_outcome": "Fifty copies are printed", "deadline_days": 21, "mini_goals": [{"title": "Finish step 1", "actor": "hermes", "done_when": "Step 1 is signed off", "full_prompt": "/goal Do step 1.", "estimate": "", "checks": []}, {"title": "Finish step 2", "actor": "human", "done_when": "Step 2 is signed off", "full_prompt": "Headline: Do step 2.", "estimate": "", "checks": []}]}

## What to change

Add the weirs

Make that change, and whatever follows from it. Leave everything else word for word.

## Your task

Ask me nothing more. Before you answer, question each goal: is it an action, can it be measured, is it the right size, is the access there, and is the actor right? Confirm that the goals add up to the outcome and are fairly shared. Write in my language, but keep the JSON''s keys and the briefing''s labels as they are above.

Reply with the whole plan as one JSON object, with every full_prompt written out, and nothing else.',1798281893.5663);
INSERT INTO "messages" VALUES(11,'20260101_000000_c858df','assistant','{"title": "Map the locks and weirs", "binary_outcome": "Fifty copies are printed", "deadline_days": 21, "mini_goals": [{"title": "Finish step 1", "actor": "agent", "done_when": "Step 1 is signed off", "full_prompt": "/goal Do step 1."}]}',1.79828189358519458765e+09);
INSERT INTO "messages" VALUES(12,'20260101_000000_5314c3','user','I am planning a mission: one yes-or-no outcome in 7-42 days, split into goals for me and for an AI agent. You will write the plan later. First find out what you need to know.

Today is Saturday 26 December 2026.

## What I want

A calendar of canal birds


## Your task

Ask me 4-8 discovery questions written for this wish. Find out where things stand today, what limits me, which dates are fixed, what depends on what, and who else is involved. Ask nothing that I have told you already. Write in my language.

Reply with a numbered list and nothing else: one short question to a line.',1.79828189390590095515e+09);
INSERT INTO "messages" VALUES(13,'20260101_000000_5314c3','assistant','1. What exists today?
2. What limits you?
3. Which dates are fixed?
4. Who else is involved?',1.79828189391791105271e+09);
CREATE TABLE sessions (id PRIMARY KEY, source, title, model, started_at, message_count, cwd,
        input_tokens DEFAULT 0, output_tokens DEFAULT 0, estimated_cost_usd DEFAULT 0, cost_status DEFAULT 'unknown');
INSERT INTO "sessions" VALUES('20260101_000000_c34bb5','mission-control',NULL,'scripted-1',1.79828188241271638867e+09,4,'@ROOT@/home',0,0,0,'unknown');
INSERT INTO "sessions" VALUES('20260101_000000_3a1a4c','mission-control',NULL,'scripted-1',1.79828188548889040948e+09,4,'@ROOT@/work/review',0,0,0,'unknown');
INSERT INTO "sessions" VALUES('20260101_000000_1d769d','mission-control',NULL,'scripted-1',1.79828188701147365568e+09,1,'@ROOT@/work/paused-git',0,0,0,'unknown');
INSERT INTO "sessions" VALUES('20260101_000000_c858df','mission-control',NULL,'scripted-1',1.79828189356504678725e+09,2,'@ROOT@/state/empty',0,0,0,'unknown');
INSERT INTO "sessions" VALUES('20260101_000000_5314c3','mission-control',NULL,'scripted-1',1.79828189390477800367e+09,2,'@ROOT@/state/empty',0,0,0,'unknown');
CREATE TABLE state_meta (key PRIMARY KEY, value);
INSERT INTO "state_meta" VALUES('goal:20260101_000000_3a1a4c','{"goal": "Complete the goal \"Finish step 2\".\noutcome: Step 2 is signed off\n\nHeadline: Do step 2.\n\nLeave this goal unticked in Mission Control: only the operator ticks it, after checking the work.", "status": "cleared", "turns_used": 1, "last_verdict": "done", "last_reason": "Judged done", "waiting_until": 0.0}');
INSERT INTO "state_meta" VALUES('goal:20260101_000000_1d769d','{"goal": "Complete the goal \"Finish step 3\".\noutcome: Step 3 is signed off\n\nDo step 3.\n\nLeave this goal unticked in Mission Control: only the operator ticks it, after checking the work.", "status": "cleared", "turns_used": 0}');
COMMIT;
