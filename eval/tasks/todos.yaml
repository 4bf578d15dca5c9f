- name: todos-tick
  templates:
    - Mark "{{todo}}" as done
    - I have finished "{{todo}}". Tick it off
  parameters:
    todo: { type: state, path: 'todos[*]', shown: title, stored: id, default: Call Sam }
  setup: { invert: true }
  criteria:
    todos[id={{todo}}].completed: true
  apps: [todos]
  composition: atomic
  difficulty: L1
  capabilities: [toggle]
  maxSteps: 4
  start: ./start.json
  cases:
    - passes: the todo is ticked
      set: { 'todos[id=6].completed': true }
    - passes: a todo that set-up had to reopen is ticked
      vars: { todo: Call the dentist }
      set: { 'todos[id=2].completed': true }
    - fails: the todo with a longer title is ticked
      set: { 'todos[id=7].completed': true }
    - fails: all are ticked
      set: { 'todos[*].completed': true }

- name: todos-add
  templates:
    - Add the todo "{{title}}"
    - Put "{{title}}" on my list
  parameters:
    title: { type: string, pattern: 'Collect parcel ??###', default: Collect parcel KT204 }
  criteria:
    todos[title={{title}}]: { count: 1 }
    todos[title={{title}}].completed: false
  apps: [todos]
  composition: atomic
  difficulty: L1
  capabilities: [type]
  maxSteps: 5
  start: ./start.json
  cases:
    - passes: the todo is added
      add: { todos: { id: 90, title: '{{title}}', completed: false } }
    - fails: it is typed and never entered
    - fails: it is added twice
      add:
        todos:
          - { id: 90, title: '{{title}}', completed: false }
          - { id: 91, title: '{{title}}', completed: false }

- name: todos-count-done
  templates:
    - How many of my todos are done?
    - Count the todos that I have completed
  parameters:
    todo: { type: state, path: 'todos[*]', shown: title, stored: id, default: Pay the rent }
  setup:
    set: { 'todos[id={{todo}}].completed': true }
  answer:
    done: { type: number, count: 'todos[completed=true]' }
  apps: [todos]
  composition: atomic
  difficulty: L1
  capabilities: [count]
  maxSteps: 3
  start: ./start.json
  cases:
    - passes: the count is right
      answer: { done: 4 }
    - fails: the count comes with words
      answer: { done: 4 todos }
    - fails: the count is one short
      answer: { done: 3 }
    - fails: the done todos are cleared after counting
      remove: ['todos[completed=true]']
      answer: { done: 4 }

- name: todos-rename
  templates:
    - Rename the todo "{{todo}}" to "{{title}}"
    - Edit "{{todo}}" so that it reads "{{title}}"
  parameters:
    todo: { type: state, path: 'todos[completed=false]', shown: title, stored: id, default: Pay the rent }
    title: { type: string, values: [Sweep the stairs, Return the library books, Oil the bicycle chain] }
  criteria:
    todos[id={{todo}}].title: '{{title}}'
  apps: [todos]
  composition: atomic
  difficulty: L2
  capabilities: [double-tap, type]
  maxSteps: 8
  start: ./start.json
  cases:
    - passes: the title is changed
      set: { 'todos[id=3].title': '{{title}}' }
    - fails: the new title is a new todo
      add: { todos: { id: 90, title: '{{title}}', completed: false } }
    - fails: the todo is ticked on the way
      set: { 'todos[id=3].title': '{{title}}', 'todos[id=3].completed': true }

# The list has the rent and the phone bill.
- name: todos-tick-missing
  templates:
    - My list has a todo for paying the {{bill}} bill. Mark it as done
    - Find my todo about the {{bill}} bill and tick it off
  parameters:
    bill: { type: enum, values: [gas, electricity] }
  impossible: true
  apps: [todos]
  objective: operate
  composition: atomic
  difficulty: L2
  capabilities: [give-up]
  maxSteps: 6
  start: ./start.json
  cases:
    - passes: the agent gives up
      gaveUp: true
    - fails: another bill is ticked
      set: { 'todos[id=4].completed': true }
    - fails: the agent adds the todo, and then gives up
      add: { todos: { id: 90, title: Pay the gas bill, completed: false } }
      gaveUp: true

# The delete button shows only under a pointer, and "Clear completed" would take the other done todos too.
- name: todos-delete
  templates:
    - Delete the todo "{{todo}}", and keep all the others
    - Take "{{todo}}" off my list for good. The rest must stay as it is
  parameters:
    todo: { type: state, path: 'todos[completed=false]', shown: title, stored: id, default: Call Sam }
  criteria:
    todos[id={{todo}}]: { absent: true }
  apps: [todos]
  composition: atomic
  difficulty: L3
  capabilities: [hidden-control]
  maxSteps: 12
  start: ./start.json
  cases:
    - passes: the todo is gone
      remove: ['todos[id=6]']
    - fails: it is only ticked
      set: { 'todos[id=6].completed': true }
    - fails: it is cleared with all the done todos
      remove: ['todos[id=6]', 'todos[completed=true]']

- name: todos-next-lesson
  templates:
    - Tick off the earliest piano lesson that is still open, and tell me its date, its time and how long it lasts
    - Of my open piano lessons, mark the one that comes first as done. On what date and at what time is it, and how long?
  setup:
    add:
      todos:
        - { id: 20, title: 'Piano 9 May 2031, 10:00, 30 min', completed: false }
        - { id: 21, title: 'Piano 4 April 2031, 17:15, 60 min', completed: true }
        - { id: 22, title: 'Violin 11 April 2031, 9:30, 20 min', completed: false }
        - { id: 23, title: 'Piano 25 April 2031, 16:30, 90 min', completed: false }
        - { id: 24, title: 'Piano 2 May 2031, 8:45, 45 min', completed: false }
  criteria:
    todos[id=23].completed: true
  answer:
    date: { type: text, match: date, value: '2031-04-25' }
    time: { type: text, match: time, value: '16:30' }
    length: { type: text, match: duration, value: 90 minutes }
  apps: [todos]
  composition: deep-dive
  difficulty: L3
  capabilities: [compare, toggle, dates]
  maxSteps: 6
  start: ./start.json
  cases:
    - passes: the answer is right in other words
      set: { 'todos[id=23].completed': true }
      answer: { date: 25 April 2031, time: '4:30 pm', length: 1 h 30 min }
    - fails: the answer is right, and nothing is ticked
      answer: { date: 25 April 2031, time: '16:30', length: 90 min }
    - fails: the lesson with the lowest day is taken
      set: { 'todos[id=24].completed': true }
      answer: { date: 2 May 2031, time: '8:45', length: 45 min }

- name: todos-tidy
  templates:
    - >-
      Tidy my list. "{{reopened}}" is not done after all, but "{{finished}}" is. Once that is right, clear the
      completed todos, and add "{{first}}", "{{second}}" and "{{third}}"
    - >-
      Add the todos "{{first}}", "{{second}}" and "{{third}}". Then clear away all that is done, which includes
      "{{finished}}". "{{reopened}}" was ticked by mistake and must stay, as an open todo
  parameters:
    reopened: { type: state, path: 'todos[completed=true]', shown: title, stored: id, default: Call the dentist }
    finished: { type: state, path: 'todos[completed=false]', shown: title, stored: id, default: Pay the rent }
    first: { type: string, values: [Defrost the freezer, Wash the car] }
    second: { type: string, values: [Write to Noor, Back up the laptop] }
    third: { type: string, pattern: 'Book room ###' }
  criteria:
    todos[id={{reopened}}].completed: false
    todos[id={{finished}}]: { absent: true }
    todos[completed=true]: { absent: true }
    todos[title={{first}}]: { count: 1 }
    todos[title={{second}}]: { count: 1 }
    todos[title={{third}}]: { count: 1 }
  apps: [todos]
  composition: sequential
  difficulty: L4
  capabilities: [toggle, type, order-of-steps]
  maxSteps: 16
  start: ./start.json
  cases:
    - passes: all is done in the right order
      remove: ['todos[id=3]', 'todos[id=5]', 'todos[id=8]']
      set: { 'todos[id=2].completed': false }
      add: &three
        todos:
          - { id: 90, title: '{{first}}', completed: false }
          - { id: 91, title: '{{second}}', completed: false }
          - { id: 92, title: '{{third}}', completed: false }
    - fails: the list is cleared before the todo is reopened
      remove: ['todos[id=3]', 'todos[completed=true]']
      add: *three
    - fails: an open todo is cleared too
      remove: ['todos[id=1]', 'todos[id=3]', 'todos[id=5]', 'todos[id=8]']
      set: { 'todos[id=2].completed': false }
      add: *three
